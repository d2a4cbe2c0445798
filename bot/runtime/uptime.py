"""The time by which game clocks run. It stands still while a member's command could not be carried out."""

from collections.abc import Callable
from typing import Literal

from bot.runtime.time import Alarm, Time

Part = Literal["chat", "database"]


class Uptime:
    def __init__(self, time: Time, resumed: Callable[[], None]) -> None:
        self._time, self._resumed = time, resumed
        self.down: set[Part] = {"chat"}
        self._before, self._since = 0.0, 0.0  # its reading when it last stopped, and when it went on again

    @property
    def running(self) -> bool:
        return not self.down

    def now(self) -> float:
        """Seconds since the program started, less every outage."""
        return self._before + (self._time.steady() - self._since if self.running else 0)

    def after(self, seconds: float, ring: Callable[[], None]) -> Alarm:
        """It rings early if there is an outage meanwhile, so whoever it wakes must look at the time."""
        return self._time.after(seconds, ring)

    def stop(self, part: Part) -> None:
        self._before = self.now()
        self.down.add(part)

    def resume(self, part: Part) -> None:
        self._before, self._since = self.now(), self._time.steady()
        self.down.discard(part)
        if self.running:
            self._resumed()
