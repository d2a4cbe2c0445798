"""`chouette worker`: measuring games for a bot that runs elsewhere."""

import click

from bot.cli import load_config, subcommand, until_stopped
from bot.cli.numbers import Between


@subcommand("worker")
@click.option(
    "--processes",
    type=Between(1, 64),
    help="How many games at once.  [default: workers.measuring, or 1]",
)
def worker(processes: int | None) -> None:
    """Measure finished games, on any machine that reaches the database."""
    import asyncio
    import contextlib
    import logging
    import secrets

    from bot.fair_play.job_queue import QueueWorker
    from bot.runtime import logs
    from bot.runtime.time import Time
    from bot.runtime.workers import Pool
    from engine.analysis import processor
    from storage.database import Database

    processor.check()
    config = load_config()
    size = processes or config.workers.measuring or 1
    logs.begin(config)

    async def work() -> None:
        async with Database.open(config.storage.url) as database:
            with contextlib.closing(Pool(size, nice=19)) as pool:
                logging.getLogger(__name__).info("Measuring finished games, %s at a time", size)
                async with asyncio.TaskGroup() as workers:
                    for _ in range(size):
                        workers.create_task(
                            QueueWorker(database, pool, secrets.token_hex(8), Time().now).work()
                        )

    until_stopped(work())
