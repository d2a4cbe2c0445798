"""Which events wait for which. A move waits for nothing but its own member's earlier commands."""

import asyncio
import contextlib
from collections.abc import AsyncIterator
from weakref import WeakValueDictionary


class Lanes:
    def __init__(self) -> None:
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @contextlib.asynccontextmanager
    async def taken(self, names: list[str]) -> AsyncIterator[None]:
        """After everybody who asked for any of them earlier."""
        async with contextlib.AsyncExitStack() as stack:
            for name in names:
                await stack.enter_async_context(self._locks.setdefault(name, asyncio.Lock()))
            yield

    async def drained(self) -> None:
        """Returns when all that is in a lane now has left it."""
        await asyncio.sleep(0)  # for tasks that have been started to join theirs
        for lock in list(self._locks.values()):
            async with lock:
                pass
