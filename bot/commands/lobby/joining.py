"""Coming and going: opening a table, sitting down, leaving, and seeing who is about."""

from random import Random

from bot.chat.message import Choice, Hesitation, Message, counted, line, listed, one_line, prose, said, strong
from bot.chat.service import Service
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from bot.tables.practice import add_bot
from bot.tables.runner import Runner, Step
from bot.tables.state import TableState, new_seal
from bot.wording import table as words
from engine import seating, turns
from engine.analysis.practice import LEVELS, Level
from engine.refusal import Refusal
from engine.table import MAX_SEATS, Options, Seat, Table

_MAX_TITLE = 60
_MOST_LISTED = 20
_ONLINE_SECONDS = 600

LEVEL = Argument("level", "How strong it is; club if left out", choices=LEVELS)


@command(
    "sit",
    "lobby",
    "Sit at a table, or open one if none has a free seat.",
    Argument("table", "The table's number", "integer"),
    short=("join",),
)
async def sit(call: Call, table: int | None = None, *, service: Service, random: Random) -> Message:
    _check_free(call)
    if table is None and call.request.table not in call.club.tables:
        free = [runner for runner in call.club.tables.values() if runner.table.has_room]
        if not free:
            call.spend("tables")
            return await open_table(call, service=service, random=random)
        if len(free) > 1:
            numbers = ", ".join(str(runner.number) for runner in free[:_MOST_LISTED])
            raise Refusal(f"Tables {numbers} have a free seat. Say which: `/sit {free[0].state.number}`.")
        table = free[0].state.number
    runner, member = call.watched_table(table), call.member
    await call.change(runner, lambda s: s.at(seating.sit(s.table, _seat(call))).named(member.id, member.name))
    return _seated(call, runner)


@command(
    "open",
    "lobby",
    "Open a table and sit down as its host.",
    Argument("format", "chouette if left out", choices=("chouette", "head-to-head")),
    Argument("seats", "3 to 8 for a chouette", "integer"),
    Argument("name", "A name for the table", "text"),
    Argument("match", "A head-to-head match to this many points, 1 to 25", "integer", named_only=True),
    Argument("jacoby", "Gammons count only on a cube that has been turned", "switch", named_only=True),
    Argument(
        "beavers", "Whoever is doubled may redouble at once and keep the cube", "switch", named_only=True
    ),
    cost="tables",
)
async def open_table(
    call: Call,
    format: str | None = None,
    seats: int | None = None,
    name: str = "",
    match: int | None = None,
    jacoby: bool = False,
    beavers: bool = False,
    *,
    service: Service,
    random: Random,
) -> Message:
    if match == 0:
        raise Refusal("A match is played to at least 1 point. Leave `match` out for single games.")
    if len(name) > _MAX_TITLE:
        raise Refusal(f"A table's name is at most {_MAX_TITLE} characters.")
    two = format == "head-to-head" or (format is None and (seats == 2 or match is not None))
    seats = seats if seats is not None else 2 if two else MAX_SEATS
    options = Options(two, seats, jacoby, beavers, match or 0, call.club.clocks.cube_window_seconds > 0)
    return await _open(call, options, one_line(name, _MAX_TITLE), lambda state: state, service, random)


@command("practice", "lobby", "Play a practice bot, at once.", LEVEL, cost="tables")
async def practice(call: Call, level: Level = "club", *, service: Service, random: Random) -> Message:
    def start(state: TableState) -> TableState:
        state = add_bot(state, level)
        return state.at(seating.start(state.table, new_seal(random)))

    return await _open(call, Options(head_to_head=True, seats=2), "", start, service, random)


@command(
    "leave",
    "lobby",
    "Leave your table. During a game that drops your cube.",
    Argument("confirm", "Leave although it costs points", choices=("confirm",)),
    cost=None,
)
async def leave(call: Call, confirm: str | None = None) -> Message:
    runner, member = call.own_table(), call.member.id

    def go(table: Table) -> Table:
        cost = _cost_of_leaving(table, member)
        # A confirmation by button is for the price that it was shown with.
        if cost and (not confirm or call.request.decision not in ("", _price(table, member))):
            choice = Choice("Leave anyway", "leave", {"confirm": "confirm"}, _price(table, member))
            raise Hesitation(f"Leaving now {cost}. `/leave confirm` does it.", choice)
        return turns.leave(table, member)

    await call.play(runner, go)
    return said(f"You left table {runner.number}.")


@command("tables", "lobby", "List the open tables.")
async def tables(call: Call) -> Message:
    states = sorted(
        (runner.state for runner in call.club.tables.values()), key=lambda s: not s.table.has_room
    )
    if not states:
        return said("No table is open. `/sit` opens one, and `/practice` plays a bot.")
    lines = [
        line(
            words.label(state),
            f" · {words.kind(state.table)}",
            f" · {len(state.table.staying)} of {state.table.options.seats} seats",
            " · waiting: " if state.table.phase == "waiting" else " · playing: ",
            ", ".join(state.name(seat.player) for seat in state.table.seats),
        )
        for state in states[:_MOST_LISTED]
    ]
    if more := states[_MOST_LISTED:]:
        lines.append(line(f"And {len(more)} more."))
    free = [state.number for state in states if state.table.has_room][:5]
    return Message(tuple(lines), choices=tuple(Choice(f"Sit at {n}", "sit", {"table": str(n)}) for n in free))


@command("who", "lobby", "List the members who are seated, or were here in the last ten minutes.")
async def who(call: Call) -> Message:
    since = call.club.time.steady() - _ONLINE_SECONDS
    here = {id: line(strong(v.name)) for id, v in call.club.roster.profiles.items() if v.seen_at >= since}
    for runner in call.club.tables.values():
        at = f" (table {runner.number})"
        here |= {member: line(strong(runner.state.name(member)), at) for member in runner.table.members}
    shown = list(here.values())[: 2 * _MOST_LISTED]
    shown += [line(f"{len(here) - len(shown)} more")] * (len(here) > len(shown))
    return said(line(f"{counted(len(here), 'member')} online: ", listed(shown), "."))


async def _open(
    call: Call, options: Options, title: str, then: Step, service: Service, random: Random
) -> Message:
    _check_free(call)
    club, member, channel = call.club, call.member, call.request.channel
    if club.settings.channels and channel not in club.settings.channels:
        channel = club.settings.channels[0]
    service.check_lobby(club.key, channel)
    table = seating.open_table(options, _seat(call), new_seal(random))
    runner = club.tables.new(
        TableState(club.tables.next_number(), table, title, {member.id: member.name}, channel=channel)
    )
    await call.change(runner, then)
    return _seated(call, runner)


def _seat(call: Call) -> Seat:
    return Seat(call.member.id, call.profile.seed)


def _check_free(call: Call) -> None:
    call.profile.check_may_play(call.club.time.now())
    for runner in call.club.tables.of(call.member.id):
        raise Refusal(f"You are sitting at table {runner.number} already. `/leave` it first.")


def _seated(call: Call, runner: Runner) -> Message:
    if runner.table.host == call.member.id and runner.table.phase == "waiting":
        advice = " You are its host: `/start` when enough have sat down, or `/addbot`."
    else:
        advice = " You play from the next game." * (
            runner.table.game is not None and len(runner.table.members) > 1
        )
    return said(line("You are at ", words.label(runner.state), ".", prose(advice)))


def _cost_of_leaving(table: Table, member: str) -> str:
    if table.match and member in table.match.players:
        return "loses the match"
    stake = sum(cube.value for cube in table.game.cubes_of(member)) if table.game else 0
    return f"costs you {counted(stake, 'point')}" if stake else ""


def _price(table: Table, member: str) -> str:
    game = table.game
    return f"{game.id}.{sum(cube.value for cube in game.cubes_of(member))}" if game else "match"
