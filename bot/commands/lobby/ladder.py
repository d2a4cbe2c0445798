"""The club's ladder."""

from bot.chat.message import Choice, Line, Message, counted, line, said, signed, strong
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from engine.refusal import Refusal
from storage import ladder as stored
from storage.ladder import Rung

_PAGE = 15


@command(
    "ladder",
    "lobby",
    "Show the ladder, and your place on it.",
    Argument("page", "1 if left out", "integer"),
    public=True,
)
async def ladder(call: Call, page: int = 1) -> Message:
    club = call.club.id
    pages = -(-await call.read(lambda connection: stored.size(connection, club)) // _PAGE)
    if not pages:
        return said("The ladder is empty. A game counts when members alone play in it.")
    if not 1 <= page <= pages:
        raise Refusal(f"The ladder has {counted(pages, 'page')}.")
    rungs = await call.read(lambda connection: stored.page(connection, club, (page - 1) * _PAGE, _PAGE))
    own = await call.read(lambda connection: stored.rung(connection, club, call.member.id))
    lines = [line(strong("Ladder"), f", page {page} of {pages}" * (pages > 1)), *map(_rung, rungs)]
    if own:
        lines.append(line(f"{call.member.name} is in place {own.place}, with {signed(own.member.points)}."))
    turned = [("Previous", page - 1), ("Next", page + 1)]
    choices = tuple(Choice(label, "ladder", {"page": str(n)}) for label, n in turned if 1 <= n <= pages)
    return Message(tuple(lines), choices=choices)


def _rung(rung: Rung) -> Line:
    member = rung.member
    return line(
        f"#{rung.place} ", strong(member.name), f" {signed(member.points)} ({counted(member.games, 'game')})"
    )
