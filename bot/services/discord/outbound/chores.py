"""Tidying up. It runs beside play, so that nothing which Discord answers to it holds a table up."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.runtime.retry import Retry
from bot.runtime.tasks import Tasks
from bot.services.discord import errors

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[object]]
_MOST_TRIES = 8  # about a minute's


class Chores:
    def __init__(self, tasks: Tasks, retry: Retry) -> None:
        self._tasks, self._retry = tasks, retry
        self._due: dict[str, Chore] = {}

    def do(self, what: str, chore: Chore) -> None:
        """It takes the place of one of the same name that is not done yet."""
        if what not in self._due:
            self._tasks.start(self._see_to(what))
        self._due[what] = chore

    async def _see_to(self, what: str) -> None:
        done = None
        try:
            while (chore := self._due[what]) is not done:
                await self._try(what, chore)
                done = chore
        finally:
            del self._due[what]

    async def _try(self, what: str, chore: Chore) -> None:
        waits = self._retry.waits()
        for tries in range(1, _MOST_TRIES + 1):
            try:
                async with asyncio.timeout(self._retry.patience):
                    await chore()
                return
            except errors.FAILURES as error:
                if errors.is_refusal(error) or tries == _MOST_TRIES or self._due[what] is not chore:
                    log.info("Discord: %s is given up: %r", what, error)
                    return
            await asyncio.sleep(next(waits))
