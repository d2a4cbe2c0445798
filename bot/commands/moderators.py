"""The moderators' view of the club: its members, and the log of what was done."""

from collections.abc import Sequence

from bot.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from bot.message import Line, Message, said
from bot.messages import rulings as words
from engine.refusal import Refusal
from storage import members as roster
from storage import rulings
from storage.rulings import Ruling

_PAGE = Argument("page", "1 if left out", "integer")
_RULINGS_A_PAGE = 6


@command("log", "moderators", "List what moderators have done, and why.", _PAGE)
async def log(call: Call, page: int = 1) -> Message:
    offset = _offset(page, _RULINGS_A_PAGE)
    found = await call.read(lambda c: rulings.latest(c, call.club.id, offset, _RULINGS_A_PAGE + 1))
    if not found:
        return said("The log is empty." if page == 1 else f"The log ends before page {page}.", secret=True)
    lines = await told(call, found[:_RULINGS_A_PAGE], briefly=True)
    choices = words.turning("log", page, more=len(found) > _RULINGS_A_PAGE)
    return Message(tuple(lines), choices=choices, secret=True)


async def told(call: Call, done: Sequence[Ruling], *, briefly: bool = False) -> list[Line]:
    """The log holds ids alone, so that a member who is forgotten leaves no name in it."""
    ids = {id for ruling in done for id in (ruling.moderator, ruling.member)}
    names = await call.read(lambda connection: roster.names(connection, call.club.id, ids))
    return [words.ruled(ruling, names, briefly=briefly) for ruling in done]


def _offset(page: int, size: int) -> int:
    if not 1 <= page <= 1_000_000:
        raise Refusal("Pages are numbered from 1 to 1,000,000.")
    return (page - 1) * size
