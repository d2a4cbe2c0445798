"""`chouette doctor`."""

import asyncio
import sys
from collections.abc import AsyncIterator
from typing import TYPE_CHECKING

import click

from bot.cli import load_config, subcommand
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.chat.service import Finding
    from bot.config import Config


@subcommand("doctor")
def doctor() -> None:
    """Check the config, database, log-in and permissions, and say how to mend each fault."""

    async def report(config: "Config") -> bool:
        sound = True
        async for finding in _findings(config):
            mark = (
                ("FAULT", "red")
                if finding.fault
                else ("note", "yellow")
                if finding.warning
                else ("ok", "green")
            )
            click.echo(f"{click.style(mark[0].ljust(5), fg=mark[1])}  {finding.what}")
            sound &= not finding.fault
        return sound

    sys.exit(0 if asyncio.run(report(load_config())) else 1)


async def _findings(config: "Config") -> AsyncIterator["Finding"]:
    from bot import app
    from bot.chat.service import Finding
    from bot.cli.run import configured
    from bot.runtime.world import World

    world = World()
    yield Finding("The config is in order.")
    try:
        services = configured(config, world)
    except Refusal as refusal:
        services = []
        yield Finding(str(refusal), fault=True)
    try:
        async with app.opened(config, services, world) as apps:
            yield Finding(f"The database is up to date: {config.storage.file or 'PostgreSQL'}.")
            for each in apps:
                try:
                    findings = await each.service.examine(each.inbox)
                except Refusal as refusal:
                    findings = [Finding(str(refusal), fault=True)]
                for finding in findings:
                    yield finding
    except Refusal as refusal:
        yield Finding(str(refusal), fault=True)
