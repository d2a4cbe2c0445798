"""A table's clocks. Each starts when the message that asks for its decision has been delivered.

A deadline is fixed then, and no later change of the settings moves it. They are not stored: after a restart
every open decision is owed a whole new clock anyway.
"""

import math
from collections.abc import Callable, Collection

from bot.config import Clocks
from bot.tables.state import TableState
from engine.table import Table
from engine.waiting import Wait, waiting


def allowance(table: Table, wait: Wait, clocks: Clocks) -> float:
    """The seconds for a decision."""
    seat = table.seat(wait.player)
    if seat and seat.bot:
        return clocks.practice_seconds
    if len(table.members) == 1:
        return math.inf
    if wait.kind == "window":
        return clocks.cube_window_seconds
    seconds = clocks.turn_seconds if wait.kind in ("roll", "move") else clocks.cube_seconds
    return min(seconds, clocks.away_seconds) if seat and seat.away else seconds


class TableClocks:
    """Times are those of `now`, the club's uptime. A deadline that is not set is infinite."""

    def __init__(self, settings: Callable[[], Clocks], now: Callable[[], float]) -> None:
        self.settings, self.now = settings, now
        self.next_game = math.inf
        self._started: dict[str, float] = {}  # by a decision's key, which the crew may share
        self._deadlines: dict[Wait, float] = {}
        self._alone = False
        self._stirred = now()

    def start(self, table: Table, asked: Collection[str]) -> None:
        now, settings = self.now(), self.settings()
        for wait in waiting(table):
            if wait.key in asked:
                started = self._started.setdefault(wait.key, now)
                self._deadlines.setdefault(wait, started + allowance(table, wait, settings))

    def start_rest(self) -> None:
        self.next_game = min(self.next_game, self.now() + self.settings().between_games_seconds)

    def keep(self, table: Table) -> None:
        """Forgets what has been decided, so that a decision which comes back has a new clock."""
        if self._alone and len(table.members) > 1:  # time spent alone with bots was nobody's to charge
            self.stop()
        self._alone = len(table.members) == 1
        waits = waiting(table)
        self._started = {wait.key: self._started[wait.key] for wait in waits if wait.key in self._started}
        self._deadlines = {wait: at for wait, at in self._deadlines.items() if wait in waits}
        if table.phase != "resting":
            self.next_game = math.inf
        self.stir()

    def stop(self) -> None:
        self._started, self._deadlines, self.next_game = {}, {}, math.inf
        self.stir()

    def lengthen(self, member: str) -> None:
        """One who had walked away is back, so their deadlines are worked out again."""
        self._deadlines = {wait: at for wait, at in self._deadlines.items() if wait.player != member}

    def stir(self) -> None:
        """The table is not idle."""
        self._stirred = self.now()

    def thinking(self, key: str) -> float | None:
        return round(self.now() - self._started[key], 1) if key in self._started else None

    def deadline(self, state: TableState, wait: Wait) -> float:
        if not state.shown and wait.player not in state.table.members:
            return -math.inf  # a practice bot is paced only so that a board can be looked at
        return self._deadlines.get(wait, math.inf)

    def due(self, state: TableState) -> list[Wait]:
        now = self.now()
        return [wait for wait in waiting(state.table) if self.deadline(state, wait) <= now]

    def idle(self) -> float:
        """When the table closes, if no other clock is running by then."""
        return self._stirred + self.settings().idle_seconds

    def earliest(self, state: TableState) -> float:
        return min([self.next_game, *(self.deadline(state, wait) for wait in waiting(state.table))])

    def left(self, table: Table) -> float | None:
        """The seconds to a member's first timeout, if the clocks that have not started did so now."""
        now, settings = self.now(), self.settings()
        deadlines = (
            self._deadlines.get(wait) or self._started.get(wait.key, now) + allowance(table, wait, settings)
            for wait in waiting(table)
            if wait.kind != "window" and wait.player in table.members
        )
        return None if (first := min(deadlines, default=math.inf)) == math.inf else first - now
