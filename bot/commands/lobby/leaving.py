"""Leaving a table, now or when that costs nothing."""

from bot.chat.message import Choice, Hesitation, Message, counted, said
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import TABLE, Argument
from engine import stakes, turns
from engine.table import Table


@command(
    "leave",
    "lobby",
    "Leave your table. During a game that drops your cube.",
    Argument("confirm", "Leave although it costs points", choices=("confirm",)),
    TABLE,
    cost=None,
)
async def leave(call: Call, confirm: str | None = None) -> Message:
    runner, member = call.own_table(), call.member.id
    named = f" table:{runner.number}" * (len(call.club.tables.of(member)) > 1)

    def go(table: Table) -> Table:
        cost = _cost(table, member)
        # A confirmation by button is for the price that it was shown with.
        if cost and (not confirm or call.request.decision not in ("", _price(table, member))):
            args = {"confirm": "confirm", "table": str(runner.number)}
            choice = Choice("Leave anyway", "leave", args, _price(table, member))
            raise Hesitation(
                f"Leaving table {runner.number} now {cost}. `/leave confirm{named}` does it.", choice
            )
        return turns.leave(table, member)

    await call.play(runner, go)
    return said(f"You left table {runner.number}.")


def _cost(table: Table, member: str) -> str:
    at_stake = stakes.of_leaving(table, member)
    if at_stake.match:
        return "loses the match"
    return f"costs you {counted(at_stake.points, 'point')}" if at_stake.points else ""


def _price(table: Table, member: str) -> str:
    return f"{table.game.id}.{stakes.of_leaving(table, member).points}" if table.game else "match"
