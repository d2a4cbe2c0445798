"""`chouette backup`."""

from pathlib import Path

import click

from bot.cli import load_config, subcommand
from engine.refusal import Refusal


@subcommand("backup")
@click.argument("file", type=click.Path(path_type=Path))
def backup(file: Path) -> None:
    """Copy the club's SQLite database, even while it runs.

    Open tables and unused seeds are left out, so that a restored club never replays dice that have been
    revealed since.
    """
    from storage.backup import write

    database = load_config().storage.file
    if database is None:
        raise Refusal("This copies SQLite databases. For PostgreSQL use pg_dump, as docs/operating.md shows.")
    games = write(database, file)
    click.echo(f"{file} holds {games:,} finished game{'s' * (games != 1)}, and no open table.", err=True)
