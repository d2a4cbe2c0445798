"""Taking a decision back, in practice."""

from bot.clubs.call import Call
from bot.commands import command
from bot.study.tutor import practice_table
from engine.undo import undo as undone


@command("undo", "play", "In practice, take back your last decision. The same dice come again.")
async def undo(call: Call) -> None:
    await call.play(practice_table(call), lambda table: undone(table, call.member.id))
