from collections import Counter

import pytest
from pydantic import TypeAdapter

from engine import record, replay
from engine.events import Roll
from engine.news import Ended, Logged, MatchEnded
from engine.table import Table
from engine.verify import verify
from engine.waiting import waiting
from tests.engine.tables import evening

SNAPSHOT = TypeAdapter(Table)


def check_evening(seed, upset):
    """Plays one random table, checks it at every step, and counts what happened at it."""
    seen = Counter()
    for step, (table, news) in enumerate(evening(seed, upset=upset)):
        assert step < 20_000
        assert bool(waiting(table)) == (table.phase == "playing")
        assert all(table.seat(wait.player) for wait in waiting(table))
        assert len(table.staying) <= table.options.seats
        assert sum(table.sheet.totals.values()) == 0
        if step % 50 == 0:
            assert SNAPSHOT.validate_json(SNAPSHOT.dump_json(table)) == table
        for item in news:
            if isinstance(item, Logged) and not isinstance(item.entry, Roll):
                seen[item.entry.type, item.entry.timeout, item.entry.auto] += 1
            if isinstance(item, MatchEnded):
                assert sum(item.match.points(item.winner).values()) == 0
                seen["match"] += 1
            if isinstance(item, Ended):
                kept = record.read(record.write(record.of(item.game)))
                assert verify(kept).points == item.game.points
                assert sum(kept.points.values()) == 0
                assert replay.transcript(kept, item.suggestions).points == kept.points
                seen["players", len(kept.order)] += 1
                seen["jacoby"] += kept.rules.jacoby
                seen["crawford"] += bool(kept.rules.match and kept.rules.match.crawford)
    return +seen


@pytest.mark.parametrize("first_seed", [0, 1000])
def test_random_tables_never_stick_sum_to_zero_and_verify(first_seed):
    seeds = range(first_seed, first_seed + 70)
    seen = sum((check_evening(seed, upset=0.05 if seed % 2 else 0.25) for seed in seeds), Counter())

    chosen = ["move", "double", "take", "drop", "beaver", "resign", "accept", "decline", "leave", "void"]
    assert seen.keys() >= {(kind, False, False) for kind in chosen}
    assert seen.keys() >= {("move", True, False), ("drop", True, False)}  # timeouts
    assert seen.keys() >= {("move", False, True), ("double", False, True), ("take", False, True)}  # automatic
    assert seen.keys() >= {"match", "crawford", "jacoby", *(("players", n) for n in range(2, 9))}
