"""Wiring: one database and one set of workers, and a desk for each chat service."""

import asyncio
import contextlib
import time
from collections.abc import AsyncIterator, Callable, Sequence

from bot.config import Config
from bot.desk import Desk
from bot.pictures import Easel
from bot.service import Service
from bot.workers import Workers
from storage.database import Database


@contextlib.asynccontextmanager
async def desks(
    config: Config, services: Sequence[Service], now: Callable[[], float] = time.time
) -> AsyncIterator[list[Desk]]:
    """Everything but the services' own loops."""
    async with contextlib.AsyncExitStack() as stack:
        database = await stack.enter_async_context(Database.open(config.storage.url))
        workers = stack.enter_context(
            contextlib.closing(Workers(config.workers.live, config.workers.measuring))
        )
        easel = stack.enter_context(contextlib.closing(Easel()))
        opened = [Desk(config, service, database, workers, easel, now) for service in services]
        for desk in opened:
            await stack.enter_async_context(desk.open())
        yield opened


async def serve(config: Config, services: Sequence[Service]) -> None:
    """Runs until it is cancelled, or one of the services ends."""
    async with desks(config, services) as opened:
        loops = [asyncio.create_task(desk.house.service.run(desk)) for desk in opened]
        try:
            done, _ = await asyncio.wait(loops, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for loop in loops:
                loop.cancel()
            await asyncio.wait(loops)
