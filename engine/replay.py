"""A record as the list of decisions that reviews and match files are made from."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise

from engine import notation
from engine.cubes import BOX, TEAM
from engine.events import Answer, Double, Move, Resign, Roll
from engine.game import Game, MatchScore
from engine.news import Suggestion
from engine.record import Record
from engine.refusal import Refusal
from engine.transcript import Decision, Transcript
from engine.verify import states


def transcript(record: Record, suggestions: Sequence[Suggestion] = ()) -> Transcript:
    """Everybody's decisions. A play that the crew had suggested is theirs, and not the captain's."""
    decisions = [
        d for before, after in pairwise(states(record)) for d in _decisions(before, after, suggestions)
    ]
    return _transcript(record, record.order[1:], decisions, record.points)


def duel(record: Record, member: str) -> Transcript:
    """One member's game against the box until their cube is settled, as if they had moved the checkers."""
    if member not in record.order[1:]:
        raise Refusal("Name a member of that game's team: the box played one game against each of them.")
    decisions: list[Decision] = []
    for before, after in pairwise(states(record)):
        if before.cube(member).live:
            decisions += _decisions(before, after, only=member)
    points = record.points[member]
    return _transcript(record, (member,), decisions, {record.order[0]: -points, member: points})


def _transcript(
    record: Record, team: tuple[str, ...], decisions: list[Decision], points: dict[str, int]
) -> Transcript:
    rules, match = record.rules, record.rules.match or MatchScore(0)
    sides = (record.order[:1], team)
    return Transcript(sides, tuple(decisions), points, match.length, match.score, rules.jacoby, rules.beavers)


def _decisions(
    before: Game, after: Game, suggestions: Sequence[Suggestion] = (), only: str | None = None
) -> Iterator[Decision]:
    """What was decided between two states: on every cube, or `only` on one."""
    entry = after.log[-1]
    cubes = [cube for cube in before.live_cubes if only in (None, cube.member)]
    if isinstance(entry, Roll):
        for cube in cubes:
            player = before.player(before.turn, cube)
            if cube in before.turnable(player):
                meant = player in (entry.roller, *entry.passed) and player not in entry.timeouts
                yield Decision(player, before.turn, "no-double", before.position(cube), deliberate=meant)
        return
    side = before.side(entry.by)
    made = Decision(
        entry.by,
        side,
        "play",
        before.position(),
        None,
        not (entry.timeout or entry.auto),
        seconds=entry.seconds,
    )
    match entry:
        case Move():
            if only:
                made = replace(made, player=before.player(side, cubes[0]), position=before.position(cubes[0]))
            yield from _plays(before, made, entry, suggestions)
        case Double():
            doubled = (cube for cube in cubes if cube.member in entry.cubes)
            yield from (replace(made, choice="double", position=before.position(cube)) for cube in doubled)
        case Answer(type="take" | "drop" | "beaver" as choice) if only in (None, entry.cube):
            cube = before.cube(entry.cube)
            of_beaver = cube.offer is not None and cube.offer.kind == "beaver"
            yield replace(made, choice=choice, position=before.position(cube), of_beaver=of_beaver)
        case Resign() | Answer(type="accept"):
            for cube in cubes:
                if points := after.cube(cube.member).points:
                    loser = BOX if points > 0 else TEAM
                    yield Decision(before.player(loser, cube), loser, "resign", before.position(cube))


def _plays(game: Game, made: Decision, move: Move, suggestions: Sequence[Suggestion]) -> Iterator[Decision]:
    assert game.dice is not None
    play = notation.read(move.play, game.board, game.dice)
    seen = []
    for suggestion in suggestions:
        if suggestion.roll == move.roll:
            theirs = notation.read(suggestion.play, game.board, game.dice)
            position = game.position(game.cube(suggestion.by))
            first = theirs not in seen  # repeating a teammate's suggestion is no decision either
            yield Decision(
                suggestion.by,
                TEAM,
                "play",
                position,
                theirs,
                first,
                seconds=suggestion.seconds,
                suggested=True,
            )
            seen.append(theirs)
    yield replace(made, play=play, deliberate=made.deliberate and play not in seen)
