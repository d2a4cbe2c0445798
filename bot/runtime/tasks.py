"""Background work that is kept, whose failures are logged, and that can be waited for or stopped."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()
        self._stopped = False

    def start(self, work: Coroutine[Any, Any, None]) -> None:
        if self._stopped:
            work.close()
            return
        task = asyncio.create_task(work)
        self._running.add(task)
        task.add_done_callback(self._done)

    @property
    def busy(self) -> bool:
        return bool(self._running)

    async def idle(self) -> None:
        """Returns when nothing is running, not even what the running tasks start."""
        while self._running:
            await asyncio.wait(self._running)

    async def stop(self) -> None:
        self._stopped = True
        for task in self._running:
            task.cancel()
        await self.idle()

    def _done(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and task.exception():
            log.error("A background task failed", exc_info=task.exception())
