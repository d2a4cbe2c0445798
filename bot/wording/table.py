"""What is said about a table: its card, its commitments, who comes and goes, and its results."""

from bot.chat.message import (
    Choice,
    Line,
    Message,
    ScoreSheet,
    Span,
    code,
    counted,
    line,
    listed,
    prose,
    signed,
    strong,
)
from bot.wording import durations
from bot.wording.facts import TableFacts
from engine.dice import Seal
from engine.news import Closed, Ended, MatchEnded, Said, Stood
from render.sheet import Row

_MOST_ROWS = 16

_SAID = {
    "sat": " sat down.",
    "host": " is the host now.",
    "hold": " holds the team's roll.",
    "away": " has three timeouts, and leaves the table when this game ends.",
    "pause": " paused the table: no new game begins until `/start`.",
    "last game": " is closing the table when play is over.",
}
_STOOD = {
    "left": " left the table.",
    "timeouts": " was taken off the table after three timeouts.",
    "removed": " was taken off the table.",
    "time": " left the table on time.",
    "replaced": " gave up its seat.",
}


def label(facts: TableFacts) -> Span:
    return Span(f"Table {facts.number}" + f": {facts.title}" * bool(facts.title), "table", str(facts.number))


def kind(facts: TableFacts) -> str:
    options = facts.table.options
    game = (
        f"match to {options.match}"
        if options.match
        else "head-to-head"
        if options.head_to_head
        else "chouette"
    )
    clock = [durations.control(facts.reserves.control)] if facts.reserves else []
    return " · ".join([game, *["Jacoby"] * options.jacoby, *["beavers"] * options.beavers, *clock])


def card(facts: TableFacts) -> Message:
    table, at = facts.table, {"table": str(facts.number)}
    title = line(strong(label(facts).text), f" · {kind(facts)}")
    if table.phase == "closed":
        return Message((title, line(f"Closed after {counted(table.sheet.games, 'game')}.")))
    players = [
        line(strong(facts.name(s.player)), " (host)" * (s.player == table.host), f" ({s.bot})" * bool(s.bot))
        for s in table.seats
    ]
    waiting = table.phase == "waiting"
    by_itself = facts.challenge or facts.event is not None
    players += [line(facts.name(m), " (ready)" if m in facts.ready else " (awaited)") for m in facts.reserved]
    starts = "It begins when both have sat down." if by_itself else "Waiting for the host to `/start`."
    phase = prose(starts if waiting else "Playing.")
    may_sit = facts.is_open_to_all or bool(facts.reserved)
    counts = " Counts for the ladder." if table.rated else " Practice: does not count for the ladder."
    choices = [Choice("Sit", "sit", at)] * may_sit
    choices += [Choice("Add a bot", "addbot")] * (len(table.staying) < table.options.seats and not by_itself)
    choices += [Choice("Start", "start")] * (waiting and not by_itself)
    return Message(
        (
            title,
            line(f"{len(table.staying)} of {table.options.seats} seats: ", listed(players, ", ")),
            line(phase, counts, prose(f" Join with `/sit {facts.number}`.") if may_sit else ""),
        ),
        choices=tuple(choices),
    )


def opened(seal: Seal) -> Message:
    return Message((_commitment("The first game", seal),))


def announced(facts: TableFacts) -> Message:
    table = facts.table
    assert table.lineup is not None
    seeds = [line(strong(facts.name(seed.member)), " ", code(seed.seed)) for seed in table.lineup.seeds]
    return Message(
        (
            line(
                strong(f"Game {table.seals[0].game}"),
                " takes its dice from these seeds and this message's id:",
            ),
            listed(seeds, ", "),
            _commitment("The game after it", table.seals[1]),
        )
    )


def said(facts: TableFacts, item: Said) -> Line:
    later = " They play from the next game." * (item.what == "sat" and facts.table.game is not None)
    return line(strong(facts.name(item.player)), prose(_SAID[item.what]), later)


def stood(facts: TableFacts, item: Stood) -> Line:
    return line(strong(facts.name(item.player)), _STOOD[item.why])


def result(facts: TableFacts, ended: Ended) -> Message:
    game, table = ended.game, facts.table
    points = [line(f"{facts.name(player)} {signed(won)}") for player, won in game.points.items()]
    lines = [line(strong(f"Game {game.id}"), ": ", listed(points, ", "), ".")]
    if match := ended.match:
        score = zip(match.players, match.standing.score, strict=True)
        lines.append(
            line(f"Match to {match.length}: ", ", ".join(f"{facts.name(p)} {n}" for p, n in score), ".")
        )
    elif table.sheet.games > 1:
        lines += score_sheet(facts).lines
    lines.append(
        line("Server seed: ", code(game.seeds.seal.server_seed), prose(f". `/verify {game.id}` checks it."))
    )
    if table.phase == "resting" and not table.options.head_to_head:
        box, captain = (strong(facts.name(player)) for player in table.next_order[:2])
        lines.append(line("Next game: ", box, " is box, and ", captain, " is captain."))
    if table.phase == "waiting":
        lines.append(prose("The table waits for the host to `/start`."))
    choices = [Choice("Verify", "verify", {"id": game.id}), Choice("Review", "review", {"id": game.id})]
    choices += [Choice("Leave", "leave")] * (table.phase != "closed")
    return Message(tuple(lines), picture=score_sheet(facts).picture, choices=tuple(choices))


def score_sheet(facts: TableFacts) -> Message:
    """Those seated, then those who have left, as far as there is room."""
    table, sheet = facts.table, facts.table.sheet
    totals = dict.fromkeys((seat.player for seat in table.seats), 0) | sheet.totals
    gone = [player for player in reversed(totals) if not table.seat(player)]
    shown = [*(seat.player for seat in table.seats), *gone]
    rows = [
        Row(
            facts.name(player),
            tuple(points.get(player) for _, points in sheet.lines),
            totals[player],
            left=player in gone and table.phase != "closed",
        )
        for player in sorted(shown[:_MOST_ROWS], key=lambda player: -totals[player])
    ]
    if earlier := shown[_MOST_ROWS:]:
        nothing = (None,) * len(sheet.lines)
        rows.append(
            Row(counted(len(earlier), "other"), nothing, sum(map(totals.__getitem__, earlier)), left=True)
        )
    words = ", ".join(f"{row.name} {signed(row.total)}{' (left)' * row.left}" for row in rows)
    title = f"{label(facts).text}, after {counted(sheet.games, 'game')}"
    return Message((line(f"Score sheet: {words}."),), picture=ScoreSheet(title, tuple(rows)))


def match_ended(facts: TableFacts, ended: MatchEnded) -> Line:
    ladder = f", and {counted(ended.match.stake, 'point')} on the ladder" * ended.rated
    return line(strong(facts.name(ended.winner)), f" wins the match{ladder}.")


def closed(item: Closed) -> list[Line]:
    unused = [
        line(f"Game {s.game} was never played. Its server seed: ", code(s.server_seed)) for s in item.unused
    ]
    return [line("The table is closed."), *unused]


def _commitment(which: str, seal: Seal) -> Line:
    return line(f"{which} is {seal.game}, and its commitment is ", code(seal.commitment))
