"""The one source of the time. Tests hand in another, and play a month in seconds."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Alarm(Protocol):
    def cancel(self) -> None: ...


class Time:
    """Both readings are in seconds since the epoch, and agree until somebody sets the machine's clock."""

    def __init__(self) -> None:
        self._epoch = time.time() - time.monotonic()

    def now(self) -> float:
        """By the machine's clock: for dates, and for times that a chat service names or is told."""
        return time.time()

    def steady(self) -> float:
        """It never jumps, so it measures every interval."""
        return self._epoch + time.monotonic()

    def after(self, seconds: float, ring: Callable[[], None]) -> Alarm:
        return asyncio.get_running_loop().call_later(seconds, ring)

    def every(self, seconds: float, ring: Callable[[], None]) -> Alarm:
        return _Repeating(self, seconds, ring)

    async def sleep(self, seconds: float) -> None:
        rung = asyncio.Event()
        alarm = self.after(seconds, rung.set)
        try:
            await rung.wait()
        finally:
            alarm.cancel()


class _Repeating:
    def __init__(self, time: Time, seconds: float, ring: Callable[[], None]) -> None:
        def again() -> None:
            self._next = time.after(seconds, again)
            ring()

        self._next = time.after(seconds, again)

    def cancel(self) -> None:
        self._next.cancel()
