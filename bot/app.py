"""Wiring: one database and one set of workers, and a desk for each chat service."""

import asyncio
import contextlib
import gc
import logging
import time
from collections.abc import AsyncIterator, Callable, Sequence

from bot import commands
from bot.config import Config
from bot.desk import Desk
from bot.pictures import Easel
from bot.service import Service
from bot.workers import Workers
from storage.backend import Share
from storage.database import Database

log = logging.getLogger(__name__)

_GOODBYE_SECONDS = 5  # for a service to close its connections


@contextlib.asynccontextmanager
async def desks(
    config: Config, services: Sequence[Service], now: Callable[[], float] = time.time, *, own: bool = False
) -> AsyncIterator[list[Desk]]:
    """Everything but the services' own loops. With `own`, no other process may run the same tables."""
    shares = {
        Share.of(service.name, service.shards.count, shard): service.name
        for service in services
        for shard in service.shards.ids
        if own
    }
    async with contextlib.AsyncExitStack() as stack:
        database = await stack.enter_async_context(Database.open(config.storage.url, shares))
        workers = stack.enter_context(
            contextlib.closing(Workers(config.workers.live, config.workers.measuring))
        )
        easel = stack.enter_context(contextlib.closing(Easel()))
        opened = [Desk(config, service, database, workers, easel, now) for service in services]
        for desk in opened:
            stack.push_async_callback(desk.house.delivery.close)
            await stack.enter_async_context(desk.open())
        yield opened


async def serve(config: Config, services: Sequence[Service]) -> None:
    """Runs until it is cancelled, one of the services ends, or another process has taken its tables."""
    async with desks(config, services, own=True) as opened:
        for desk in opened:
            tables = sum(len(club.tables) for club in desk.clubs.values())
            log.info("Serving %s. Open tables: %s", desk.house.service.name, tables)
        _limber_up()
        loops = [asyncio.create_task(desk.house.service.run(desk)) for desk in opened]
        loops.append(asyncio.create_task(opened[0].house.database.keep_shares()))
        if any(service.remote for service in services):
            loops.append(asyncio.create_task(opened[0].house.easel.painter.run()))
        try:
            done, _ = await asyncio.wait(loops, return_when=asyncio.FIRST_COMPLETED)
            done.pop().result()
        finally:
            for loop in loops:
                loop.cancel()
            await asyncio.wait(loops, timeout=_GOODBYE_SECONDS)


def _limber_up() -> None:
    """Pays now for what would otherwise hold up somebody's move."""
    commands.every()
    # A full collection stops every table while it runs. What is here now is mostly here for good, and play
    # makes few cycles, so it is left out of them and they are made rare. The lesser ones are kept short.
    gc.freeze()
    gc.set_threshold(700, 2, 3000)
