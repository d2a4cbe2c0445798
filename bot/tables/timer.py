"""What a table does by itself: lapsed clocks, practice bots' turns, the next game, closing when idle."""

import asyncio
import logging
import math
import uuid
import weakref
from collections.abc import Callable, Iterable
from typing import TYPE_CHECKING

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.tables import clocks, practice
from bot.tables.sitting import Sitting, new_seal
from bot.tasks import backoff
from engine import seating, turns
from engine.table import Table
from engine.waiting import Wait
from storage import clubs
from storage.database import Unavailable

if TYPE_CHECKING:
    from bot.tables.runner import Runner

log = logging.getLogger(__name__)


class Timer:
    def __init__(self, runner: "Runner") -> None:
        # With no cycle between them, a closed table is freed at once: full collections are rare.
        self._weak_runner = weakref.ref(runner)
        self._club = club = runner.club
        self._house = club.house
        self._loop = asyncio.get_running_loop()
        self.clocks = clocks.TableClocks(lambda: club.clocks, self._loop.time)
        self.unseen = False  # the latest board was given up, so no clock starts until one arrives
        self._alarm: asyncio.TimerHandle | None = None
        self._ringing = False
        self._retries, self._not_before = backoff(), -math.inf

    def start(self, keys: Iterable[str]) -> None:
        """These decisions have been asked for."""
        still_open = clocks.keys(self._runner.table)
        self.clocks.start(key for key in keys if key in still_open)
        self._set()

    def start_all(self) -> None:
        """The chat has been told all that it is owed."""
        table = self._runner.table
        asked = self._runner.sitting.shown and not (self.unseen and table.game)
        self.start(clocks.keys(table) if asked else ())

    def restart(self) -> None:
        """Every open decision gets a whole new clock."""
        self.clocks.stop()
        self.changed()

    def changed(self) -> None:
        self.clocks.keep(self._runner.table)
        if self._owed:
            self._set()
        else:
            self.start_all()

    def cancel(self) -> None:
        if self._alarm:
            self._alarm.cancel()

    @property
    def _runner(self) -> "Runner":
        runner = self._weak_runner()
        assert runner is not None  # its club holds an open one, and a closed one has no alarm
        return runner

    @property
    def _owed(self) -> bool:
        return self._house.delivery.owes(self._club.key, self._runner.sitting.number)

    def _when(self) -> float:
        when = self.clocks.earliest(self._runner.sitting)
        held_up = self._owed or (self.unseen and self._runner.table.game)
        return self.clocks.idle() if when == math.inf and not held_up else when

    def _set(self) -> None:
        self.cancel()
        if self._ringing or not self._house.connected or self._runner.table.phase == "closed":
            return
        when = max(self._when(), self._not_before)
        if when <= self._loop.time():
            self._ringing = True
            self._house.tasks.start(self._ring(self._runner))
        elif when < math.inf:
            self._alarm = self._loop.call_at(when, self._set)

    async def _ring(self, runner: "Runner") -> None:
        try:
            if step := await self._next_step():
                await runner.change(step)
            self._retries = backoff()
        except Exception as error:
            if self._runner.table.phase != "closed":
                where = f"Table {self._runner.sitting.number} of club {self._club.key}"
                if type(error) is Unavailable:
                    log.debug("%s waits for the database", where)  # which has logged its own failure
                else:
                    log.exception("%s failed, and will try again", where)
                self._not_before = self._loop.time() + next(self._retries)
        finally:
            self._ringing = False
        self._set()

    async def _next_step(self) -> Callable[[Sitting], Sitting] | None:
        """Workers think outside the table's lock, so each step looks again at whether it is still due."""
        table, due = self._runner.table, self.clocks.due(self._runner.sitting)
        if bots := [wait for wait in due if wait.player not in table.members]:
            act = await practice.decide(self._house.workers.live, table, bots[0])
            return self._if_due(bots[:1], lambda table, _: act(table))
        if table.phase == "resting":
            return self._next_game
        if not await self._had_the_time(due):
            self.restart()
            return None
        if not due:
            return self._close_if_idle
        play = await practice.lapsed_play(self._house.workers.live, table) if due[0].kind == "move" else None
        return self._if_due(due, lambda table, waits: turns.lapse(table, waits, play))

    async def _had_the_time(self, due: list[Wait]) -> bool:
        """Whether a command would have been heard and stored. Nobody loses time to our own trouble."""
        database = self._house.database
        if not await self._house.service.listening():
            log.info("The chat is out of reach: table %s has new clocks", self._runner.sitting.number)
            return False
        if database.well_since == math.inf:
            await database.write(_probe)  # fails if it is still away
        well_for = self._loop.time() - database.well_since
        return all((self.clocks.thinking(wait.key) or 0) < well_for for wait in due)

    def _if_due(
        self, waits: list[Wait], act: Callable[[Table, list[Wait]], Table]
    ) -> Callable[[Sitting], Sitting]:
        def step(sitting: Sitting) -> Sitting:
            still = [wait for wait in self.clocks.due(sitting) if wait in waits]
            return sitting.at(act(sitting.table, still)) if still else sitting

        return step

    def _next_game(self, sitting: Sitting) -> Sitting:
        due = sitting.table.phase == "resting" and self.clocks.next_game(sitting.table) <= self._loop.time()
        return sitting.at(seating.announce(sitting.table, new_seal())) if due else sitting

    def _close_if_idle(self, sitting: Sitting) -> Sitting:
        idle = self.clocks.earliest(sitting) == math.inf and self._when() <= self._loop.time()
        return sitting.at(seating.close(sitting.table, "the table was left idle")) if idle else sitting


async def _probe(connection: AsyncConnection) -> None:
    """A real change, since a full disk has no trouble with an empty commit."""
    await clubs.set_note(connection, "database", "probe", uuid.uuid4().hex)
