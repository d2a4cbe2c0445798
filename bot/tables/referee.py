"""What a table does when a deadline comes: a practice bot's turn, a timeout, the next game, or closing."""

import math
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from random import Random

from bot.runtime.workers import Pool
from bot.tables import practice
from bot.tables.clocks import TableClocks
from bot.tables.runner import Step
from bot.tables.state import TableState, new_seal
from engine import seating, turns
from engine.table import Table
from engine.waiting import Wait


@dataclass(frozen=True, slots=True)
class Referee:
    pool: Pool
    random: Random
    listening: Callable[[], Awaitable[bool]]  # whether a command sent just now would have been heard

    async def next_step(self, state: TableState, clocks: TableClocks) -> Step | None:
        """None if the chat is out of reach, since nobody loses time to our own trouble.

        Workers think outside the table's lock, so each step looks again at whether it is still due.
        """
        table, due = state.table, clocks.due(state)
        if bots := [wait for wait in due if wait.player not in table.members]:
            act = await practice.decide(self.pool, table, bots[0], self.random.getrandbits(32))
            return _if_due(clocks, bots[:1], lambda table, _: act(table))
        if table.phase == "resting":
            return lambda state: self._next_game(state, clocks)
        if not await self.listening():
            return None
        if not due:
            return lambda state: _close_if_idle(state, clocks)
        play = None
        if due[0].kind == "move":
            play = await practice.lapsed_play(self.pool, table, self.random.getrandbits(32))
        return _if_due(clocks, due, lambda table, waits: turns.lapse(table, waits, play))

    def _next_game(self, state: TableState, clocks: TableClocks) -> TableState:
        due = clocks.next_game <= clocks.now()
        return state.at(seating.announce(state.table, new_seal(self.random))) if due else state


def _if_due(clocks: TableClocks, waits: list[Wait], act: Callable[[Table, list[Wait]], Table]) -> Step:
    def step(state: TableState) -> TableState:
        still = [wait for wait in clocks.due(state) if wait in waits]
        return state.at(act(state.table, still)) if still else state

    return step


def _close_if_idle(state: TableState, clocks: TableClocks) -> TableState:
    idle = clocks.earliest(state) == math.inf and clocks.idle() <= clocks.now()
    return state.at(seating.close(state.table, "the table was left idle")) if idle else state
