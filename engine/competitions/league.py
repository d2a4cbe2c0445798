"""A league: all play all, in divisions."""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from typing import TypeVar

from engine.competitions.competition import Competition, Standing
from engine.refusal import Refusal

T = TypeVar("T")


def divisions(players: int, most: int) -> tuple[tuple[int, ...], ...]:
    """As few as will hold everybody, the higher ones taking any odd players.

    >>> divisions(7, 3)
    ((0, 1, 2), (3, 4), (5, 6))
    """
    count = -(-players // most)
    size, odd = divmod(players, count)
    if size < 2:
        raise Refusal(f"In divisions of {most}, one of the {players} entrants would have nobody to play.")
    seeds = iter(range(players))
    return tuple(tuple(itertools.islice(seeds, size + (nth < odd))) for nth in range(count))


def draw(league: Competition, now: float) -> Competition:
    if not league.fixtures:
        for group, players in enumerate(league.groups):
            for pair in _rounds(players):
                league = league.drawing(pair, now, group)
    return league


def standings(league: Competition) -> list[Standing]:
    """By wins, then wins among those who are tied, then points won less points lost, then the draw."""
    wins = Counter(fixture.winner for fixture in league.fixtures)
    among_tied, margin = Counter[int](), Counter[int]()
    for fixture in league.fixtures:
        if fixture.result and (winner := fixture.winner) is not None:
            loser, (won, lost) = fixture.opponent(winner), fixture.result.score
            among_tied[winner] += wins[winner] == wins[loser]
            margin.update({winner: won - lost, loser: lost - won})
    return [
        Standing(place, player, group)
        for group, players in enumerate(league.groups)
        for place, player in enumerate(
            sorted(players, key=lambda p: (-wins[p], -among_tied[p], -margin[p], league.lots[p])), 1
        )
    ]


def next_order(finished: Sequence[Sequence[T]]) -> list[T]:
    """The seeding of the league that follows these divisions: one goes up from each, and one down.

    Whoever comes up is put above most who stay, so that they are still up if the division has shrunk.

    >>> "".join(next_order(["abcd", "EFGH"]))
    'aEbcdFGH'
    """
    order: list[T] = []
    for nth, division in enumerate(finished):
        above, below = finished[nth - 1] if nth else (), finished[nth + 1] if finished[nth + 1 :] else ()
        staying = division[bool(above) : len(division) - bool(below)]
        order += [*above[-1:], *staying[:1], *below[:1], *staying[1:]]
    return order


def _rounds(players: Sequence[int]) -> Iterator[tuple[int, int]]:
    """Round by round, so that taking fixtures in order keeps everybody busy. One stays and the rest turn."""
    circle: list[int | None] = [*players, *[None] * (len(players) % 2)]
    for _ in circle[1:]:
        for first, second in zip(circle[: len(circle) // 2], reversed(circle), strict=False):
            if first is not None and second is not None:
                yield min(first, second), max(first, second)
        circle.insert(1, circle.pop())
