"""Doubling and resigning, and the answers to both."""

from bot.chat.message import Message, one_line, said
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import SWITCH, Argument
from bot.commands.lobby.challenging import challenge_meant, decline_challenge
from bot.commands.play.deciding import decide, existed
from bot.tables.state import TableState
from engine import turns
from engine.refusal import Refusal
from engine.table import Table
from engine.waiting import waiting

_WHOSE = Argument("member", "For a box that owes several answers: whose cube, or all", "member")
_LOSSES = ("single", "gammon", "backgammon")


@command("double", "play", "Double, before your side rolls.", short=("x",), cost=None)
async def double(call: Call) -> Message | None:
    return await decide(
        call, lambda state, seconds: turns.double(state.table, call.member.id, seconds), ("window",)
    )


@command("take", "play", "Take a double, and own the cube.", _WHOSE, short=("t",), cost=None)
async def take(call: Call, member: str | None = None) -> Message | None:
    return await _answer(call, "take", member)


@command("drop", "play", "Drop a double, and pay the cube's value.", _WHOSE, short=("pass",), cost=None)
async def drop(call: Call, member: str | None = None) -> Message | None:
    return await _answer(call, "drop", member)


@command(
    "beaver", "play", "Take and redouble at once, keeping the cube, if the table allows.", _WHOSE, cost=None
)
async def beaver(call: Call, member: str | None = None) -> Message | None:
    return await _answer(call, "beaver", member)


@command("hold", "play", "From the crew: make the team's next roll wait for you.", short=("h",))
async def hold(call: Call) -> Message | None:
    return await decide(call, lambda state, _: turns.hold(state.table, call.member.id))


@command("follow", "play", "From the crew: have your cube copy the captain's.", SWITCH)
async def follow(call: Call, setting: bool = True) -> Message:
    await call.play(call.own_table(), lambda t: turns.advance(t.with_seat(call.member.id, follows=setting)))
    return said("Your cube copies the captain's at this table." if setting else "You handle your own cube.")


@command(
    "resign",
    "play",
    "Offer to resign your cube, or as the box every cube.",
    Argument("loss", "single if left out", choices=_LOSSES),
)
async def resign(call: Call, loss: str = "single") -> Message | None:
    multiple = _LOSSES.index(loss) + 1
    return await decide(
        call, lambda state, _: turns.resign(state.table, call.member.id, multiple), ("window",)
    )


@command("accept", "play", "Accept a resignation.", _WHOSE, cost=None)
async def accept(call: Call, member: str | None = None) -> Message | None:
    return await _answer(call, "accept", member)


@command("decline", "play", "Decline a resignation and play on, or refuse a challenge.", _WHOSE, cost=None)
async def decline(call: Call, member: str | None = None) -> Message | None:
    if challenge := challenge_meant(call):
        return await decline_challenge(call, challenge)
    return await _answer(call, "decline", member)


async def _answer(call: Call, reply: turns.Reply, whose: str | None) -> Message | None:
    def act(state: TableState, seconds: float | None) -> Table:
        return turns.answer(state.table, call.member.id, reply, _cubes(call, state, reply, whose), seconds)

    return await decide(call, act, ("cube", "resignation"))


def _cubes(call: Call, state: TableState, reply: turns.Reply, whose: str | None) -> list[str]:
    """The cubes that an answer is meant for."""
    game = turns.live_game(state.table, call.member.id)
    unseen = [wait.cube for wait in waiting(state.table) if not existed(call, state, wait.key)]
    owed = [c for c in game.offers if game.answerer(c) == call.member.id and c.member not in unseen]
    if not owed:
        raise Refusal("You owe no answer.")
    resigning = reply in ("accept", "decline")
    fitting = [c.member for c in owed if c.offer and (c.offer.kind == "resignation") == resigning]
    cubes = fitting or [cube.member for cube in owed]
    if whose in cubes:
        return [whose]
    if (whose is None and len(cubes) == 1) or (whose or "").lower() == "all":
        return cubes
    typed = (whose or "").removeprefix("@").casefold()
    named = [cube for cube in cubes if typed in (cube.casefold(), state.name(cube).casefold())]
    named = named or [cube for cube in cubes if typed and state.name(cube).casefold().split()[0] == typed]
    if len(named) == 1:
        return named
    names = ", ".join(state.name(cube) for cube in cubes)
    unknown = f"“{one_line(whose, 32)}” does not name one cube. " if whose else ""
    raise Refusal(f"{unknown}You owe an answer to {names}. Add a name, or type `/{reply} all`.")
