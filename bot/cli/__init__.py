"""The command line. Each module of this package declares commands with `@subcommand`.

They import what they need inside their functions, so that `--help` and the small commands start at once.
"""

import asyncio
import contextlib
import importlib
import logging
import os
import pkgutil
import signal
import sys
from collections.abc import Callable, Coroutine
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.config import Config

_config_option = click.option(
    "--config",
    type=click.Path(path_type=Path),
    metavar="FILE",
    expose_value=False,
    callback=lambda context, _, path: path and context.meta.update(config=path),
    help="Settings, instead of config.toml in this folder.",
)


@click.group(
    invoke_without_command=True,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110},
)
@click.version_option(package_name="chouette")
@_config_option
@click.pass_context
def chouette(context: click.Context) -> None:
    """A backgammon club for Discord, Matrix and the terminal. With no command, it is `play`."""
    if context.invoked_subcommand is None:
        context.invoke(chouette.commands["play"])


def subcommand(name: str, **settings: Any) -> Callable[[Callable[..., None]], click.Command]:
    return lambda function: chouette.command(name, context_settings=settings)(_config_option(function))


def load_config() -> "Config":
    from bot import config

    return config.load(click.get_current_context().meta.get("config"))


def until_stopped(work: Coroutine[Any, Any, None]) -> None:
    """Runs a long-lived command, which SIGTERM and Ctrl-C end cleanly."""

    async def stoppable() -> None:
        task = asyncio.ensure_future(work)
        with contextlib.suppress(NotImplementedError):  # Windows has Ctrl-C alone
            for stop in (signal.SIGTERM, signal.SIGINT):
                asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
        with contextlib.suppress(asyncio.CancelledError):
            await task

    asyncio.run(stoppable())


def whole() -> click.Group:
    """The program with all of its commands."""
    for module in pkgutil.iter_modules(__path__):
        importlib.import_module(f"{__name__}.{module.name}")
    return chouette


def main() -> None:
    logging.basicConfig(format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    for stream in (sys.stdout, sys.stderr):
        stream.reconfigure(errors="replace")  # type: ignore[union-attr]
    try:
        whole()(prog_name="chouette")
    except Refusal as refusal:
        sys.exit(str(refusal))
    except OSError as error:
        sys.exit(f"{error.filename}: {error.strerror}." if error.filename else f"{error}.")
    except Exception as error:
        if os.environ.get("CHOUETTE_DEBUG"):
            raise
        sys.exit(f"chouette stopped on an error: {error!r}. CHOUETTE_DEBUG=1 shows where.")
