"""Living within the homeserver's rate limit, which is one allowance of events for all tables together."""

import asyncio
import contextlib
import math
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

from bot.services.matrix.client.homeserver import Homeserver, Limited, Trouble, path

T = TypeVar("T")

_BURST, _A_SECOND = 10, 0.2  # Synapse's defaults
_KEPT_FOR_PLAY = 7
ONE_WAIT = 6  # seconds; a little more than the default limit makes one event wait


class RateLimit:
    """It goes by real time, as the homeserver does."""

    def __init__(self) -> None:
        self.lifted = False
        self._queue = asyncio.Lock()
        self._allowance, self._counted_at = float(_BURST), time.monotonic()
        self._free_at = 0.0

    @property
    def spare(self) -> bool:
        """Whether an event that play can do without would delay none that it needs."""
        return not self._queue.locked() and (self.lifted or self._left() > _KEPT_FOR_PLAY)

    async def send(self, request: Callable[[], Awaitable[T]], patience: float = math.inf) -> T:
        """Once the limit bites, requests take turns.

        One raises Limited if it is told to wait beyond `patience`, or is still refused after its wait.
        """
        if not self._queue.locked():
            try:
                return await self._attempt(request, patience)
            except Limited as limited:
                if limited.seconds > patience:
                    raise
        async with self._queue:
            await asyncio.sleep(self._free_at - time.monotonic())
            for _ in range(2):  # the last in the queue may have used up the allowance
                with contextlib.suppress(Limited):
                    return await self._attempt(request, patience)
                await asyncio.sleep(self._free_at - time.monotonic())
            return await self._attempt(request, patience)

    async def _attempt(self, request: Callable[[], Awaitable[T]], patience: float) -> T:
        try:
            result = await request()
        except Limited as limited:
            if limited.seconds <= patience:  # a longer wait is another limit's, such as that on invites
                self.lifted = False
                self._allowance, self._counted_at = 0, time.monotonic()
                self._free_at = self._counted_at + limited.seconds
            raise
        self._allowance, self._counted_at = max(self._left() - 1, -_BURST), time.monotonic()
        self.lifted |= self._allowance < -2  # the default limit would not have let that through
        return result

    def _left(self) -> float:
        return min(_BURST, self._allowance + (time.monotonic() - self._counted_at) * _A_SECOND)


async def is_exempt(server: Homeserver) -> bool:
    """Whether an admin has lifted the bot's limits.

    Only an admin may ask. But the exemption also covers the limit on setting presence, which can be tried
    without sending an event or using up a running bot's allowance.
    """
    try:
        for _ in range(3):
            await server.put(path("presence", server.user, "status"), {"presence": "online"})
    except Trouble:
        return False
    return True
