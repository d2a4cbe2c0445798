"""A table's clocks. Each starts when the message that asks for its decision has been delivered.

They are not stored: after a restart every open decision is owed a whole new clock anyway.
"""

import math
from collections.abc import Callable, Iterable

from bot.config import Clocks
from bot.tables.sitting import Sitting
from engine.table import Table
from engine.waiting import Wait, waiting


def keys(table: Table) -> list[str]:
    """The names of all that a clock can run for: the open decisions, or the pause between games."""
    return [_rest_key(table)] if table.phase == "resting" else [wait.key for wait in waiting(table)]


def allowance(table: Table, wait: Wait, clocks: Clocks) -> float:
    """A member's seconds for a decision."""
    if len(table.members) == 1:
        return math.inf
    if wait.kind == "window":
        return clocks.cube_window_seconds
    seconds = clocks.turn_seconds if wait.kind in ("roll", "move") else clocks.cube_seconds
    seat = table.seat(wait.player)
    return min(seconds, clocks.away_seconds) if seat and seat.away else seconds


class TableClocks:
    """Times are those of `now`, a monotonic clock. A deadline that is not set is infinite."""

    def __init__(self, settings: Callable[[], Clocks], now: Callable[[], float]) -> None:
        self._settings, self._now = settings, now
        self._started: dict[str, float] = {}
        self._stirred = now()

    def start(self, asked: Iterable[str]) -> None:
        now = self._now()
        for key in asked:
            self._started.setdefault(key, now)

    def keep(self, table: Table) -> None:
        """Forgets what has been decided, so that a decision which comes back has a new clock."""
        open_now = keys(table)
        self._started = {key: at for key, at in self._started.items() if key in open_now}
        self.stir()

    def stop(self) -> None:
        self._started.clear()
        self.stir()

    def stir(self) -> None:
        """The table is not idle."""
        self._stirred = self._now()

    def thinking(self, key: str) -> float | None:
        return round(self._now() - self._started[key], 1) if key in self._started else None

    def deadline(self, sitting: Sitting, wait: Wait) -> float:
        seat, started = sitting.table.seat(wait.player), self._started.get(wait.key, math.inf)
        if seat and seat.bot:
            return started + self._settings().practice_seconds if sitting.shown else -math.inf
        return started + allowance(sitting.table, wait, self._settings())

    def due(self, sitting: Sitting) -> list[Wait]:
        now = self._now()
        return [wait for wait in waiting(sitting.table) if self.deadline(sitting, wait) <= now]

    def next_game(self, table: Table) -> float:
        return self._started.get(_rest_key(table), math.inf) + self._settings().between_games_seconds

    def idle(self) -> float:
        """When the table closes, if no other clock is running by then."""
        return self._stirred + self._settings().idle_seconds

    def earliest(self, sitting: Sitting) -> float:
        deadlines = (self.deadline(sitting, wait) for wait in waiting(sitting.table))
        return min([self.next_game(sitting.table), *deadlines])

    def left(self, table: Table) -> float | None:
        """The seconds to a member's first timeout, if the clocks that have not started did so now."""
        now, settings = self._now(), self._settings()
        left = min(
            (
                self._started.get(wait.key, now) + allowance(table, wait, settings) - now
                for wait in waiting(table)
                if wait.kind != "window" and wait.player in table.members
            ),
            default=math.inf,
        )
        return None if left == math.inf else left


def _rest_key(table: Table) -> str:
    return f"rest.{table.sheet.games}"
