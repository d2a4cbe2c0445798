"""How long the bot waits for what may fail, and how often it tries again."""

import asyncio
import math
from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import TypeVar

from storage.database import Rejected, Unavailable

T = TypeVar("T")
_LONGEST_FOR_THE_DATABASE = 0.5  # short, since somebody's clock may be running again


@dataclass(frozen=True, slots=True)
class Retry:
    first: float = 0.25  # seconds before the second try; each later wait is twice the last
    longest: float = 20
    patience: float = 120  # seconds that a chat service may take over one try
    tries_at_a_bug: int = 5  # at an error that waiting will not mend
    most_tries: int = 180  # about an hour's, for what can be done without

    def waits(self, longest: float = math.inf) -> Iterator[float]:
        seconds = self.first
        while True:
            yield min(seconds, longest)
            seconds = min(2 * seconds, self.longest)

    async def until_stored(self, work: Callable[[], Awaitable[T]]) -> T:
        """Waits for a database that is away, but not for one that is well and will not have the work."""
        waits, rejected = self.waits(_LONGEST_FOR_THE_DATABASE), 0
        while True:
            try:
                return await work()
            except Unavailable as error:
                rejected += isinstance(error, Rejected)
                if rejected == self.tries_at_a_bug:
                    raise
            await asyncio.sleep(next(waits))
