"""A Swiss with lives: whoever is free plays somebody with as many losses, until one player is left."""

import itertools
from collections import Counter
from collections.abc import Callable, Sequence

import rustworkx

from engine.competitions.competition import Competition, Standing

Pair = tuple[int, int]


def losses(swiss: Competition) -> Counter[int]:
    return Counter(loser for fixture in swiss.fixtures for loser in fixture.losers)


def lives(swiss: Competition) -> dict[int, int]:
    """How many each player has left."""
    lost = losses(swiss)
    return {p: 0 if p in swiss.gone else swiss.terms.lives - lost[p] for p in swiss.players}


def draw(swiss: Competition, now: float) -> Competition:
    lost, left = losses(swiss), lives(swiss)
    met = Counter(fixture.players for fixture in swiss.fixtures)
    busy = {player for fixture in swiss.unsettled for player in fixture.players}
    # If one must wait, it is whoever has played most, and among those the last in the draw.
    free = [player for player in swiss.players if left[player] and player not in busy]
    played = Counter(player for pair in met.elements() for player in pair)
    free.sort(key=lambda player: (played[player], swiss.lots[player]))

    pairs = _pairs(free, lambda a, b: 0 if lost[a] == lost[b] and not met[a, b] else None)
    busy.update(*pairs)
    # Whoever is playing comes free with the losses that they have, or with one more.
    coming = {lost[player] + more for player in busy if left[player] for more in (0, 1)}
    stranded = [player for player in free if player not in busy and lost[player] not in coming]
    above_rematches = len(swiss.fixtures) + 1
    pairs += _pairs(stranded, lambda a, b: (lost[a] - lost[b]) ** 2 * above_rematches + met[a, b])
    for pair in pairs:
        swiss = swiss.drawing(pair, now)
    return swiss


def standings(swiss: Competition) -> list[Standing]:
    """By lives left, then wins. Once it is over, whoever lost the last match is second."""
    left = lives(swiss)
    last = swiss.fixtures[-1] if swiss.over else None
    merit = {
        player: (
            left[player],
            bool(last and player == last.winner),
            bool(last and player in last.players),
            swiss.wins(player),
        )
        for player in swiss.players
    }
    ranked = sorted(swiss.players, key=merit.__getitem__, reverse=True)
    # If the last two both withdraw, the higher seed is still the one winner.
    sole = ranked[:1] if last else []
    return [
        Standing(1 + sum(merit[o] > merit[p] or (o in sole and o != p) for o in ranked), p) for p in ranked
    ]


def _pairs(players: Sequence[int], cost: Callable[[int, int], int | None]) -> list[Pair]:
    """As many pairs as can be made, at the least cost, and then of neighbours from the list's start.

    `cost` is given the higher seed first, and is None for two who may not meet.
    """
    graph: rustworkx.PyGraph[int, int] = rustworkx.PyGraph()
    graph.add_nodes_from(players)
    above_order = 5 * len(players) ** 2
    for a, b in itertools.combinations(range(len(players)), 2):
        if (price := cost(*sorted((players[a], players[b])))) is not None:
            graph.add_edge(a, b, price * above_order + 2 * (a + b) + (b - a))
    dearest = max(graph.edges(), default=0) + 1
    matched = rustworkx.max_weight_matching(graph, True, lambda price: dearest - price)
    pairs = [(players[a], players[b]) for a, b in sorted(map(sorted, matched))]
    return [(min(pair), max(pair)) for pair in pairs]
