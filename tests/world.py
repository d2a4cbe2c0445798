"""The time, retries and luck that tests give the bot."""

import asyncio
import functools
import time
from dataclasses import dataclass
from random import Random

from bot.runtime.retry import Retry
from bot.runtime.time import Time
from bot.runtime.world import World

MINUTE, HOUR, DAY = 60, 3600, 86_400
HURRIED = Retry(first=0.01, longest=0.05)


@dataclass(eq=False)
class Alarm:
    alarms: dict
    at: float
    ring: object
    period: float | None = None

    def cancel(self):
        self.alarms.pop(self, None)


class StillTime(Time):
    """It passes only when a test says so."""

    def __init__(self):
        self.wrong_by = 0  # what somebody has done to the machine's clock
        self._start, self._skipped = float(int(time.time())), 0.0
        self._alarms = {}

    def now(self):
        return self.steady() + self.wrong_by

    def steady(self):
        return self._start + self._skipped

    def after(self, seconds, ring, period=None):
        alarm = Alarm(self._alarms, self.steady() + max(seconds, 1e-5), ring, period)
        self._alarms[alarm] = None
        return alarm

    @property
    def awaited(self):
        """Whether anything waits for it to pass."""
        return bool(self._alarms)

    def every(self, seconds, ring):
        return self.after(seconds, ring, seconds)

    async def skip(self, seconds, settled=lambda: asyncio.sleep(0)):
        """Alarms ring in order, each once the last has `settled`. One that repeats rings once, at the end."""
        end = self.steady() + seconds
        await settled()
        while due := [alarm for alarm in self._alarms if not alarm.period and alarm.at <= end + 1e-4]:
            alarm = min(due, key=lambda alarm: alarm.at)
            self._skipped += max(alarm.at - self.steady(), 0)
            alarm.cancel()
            alarm.ring()
            await settled()
        self._skipped += max(end - self.steady(), 0)
        for alarm in [alarm for alarm in self._alarms if alarm.period and alarm.at <= end]:
            alarm.at = end + alarm.period
            alarm.ring()
        await settled()


class FlowingTime(StillTime):
    """For a real server, whose events have real ages. Its alarms still ring only while a test skips."""

    def __init__(self):
        super().__init__()
        self._start = time.time() - time.perf_counter()  # simcord replaces time.monotonic

    def steady(self):
        return super().steady() + time.perf_counter()


def world_for(config, time=StillTime):
    """The same one each time for one database, so that time and luck go on after a restart."""
    return _world(config.storage.url, time)


@functools.cache
def _world(url, time):
    return World(time(), HURRIED, Random(1))
