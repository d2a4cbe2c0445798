"""A copy of a SQLite database with nothing in it that could tell anybody the dice to come.

Rows are copied one table at a time into a new file, so what is left out never touches its pages.
"""

import asyncio
import contextlib
import os
import sqlite3
import tempfile
from pathlib import Path

from engine.refusal import Refusal
from storage import migrate
from storage.backend import Unavailable, as_unavailable
from storage.backends import sqlite

# The rows that are kept, for the tables that are not kept whole.
_KEPT = {
    "tables": "false",
    "outbox": "false",
    "game_ids": "id IN (SELECT id FROM club.games)",
    "blots_runs": "score IS NOT NULL",
    # From an old cursor Matrix would hand over every command since. The others are of open tables.
    "service_notes": "service <> 'matrix'"
    " OR NOT (key = 'cursor' OR key GLOB 'edit *' OR key GLOB 'thread *')",
}
_PARTS = "SELECT type, name, sql FROM club.sqlite_master WHERE name NOT LIKE 'sqlite%' ORDER BY type DESC"


def write(database: Path, target: Path) -> int:
    """Returns how many finished games it holds. `target` appears whole or not at all."""
    if not database.is_file() or not database.stat().st_size:
        raise Refusal(f"There is no database at {database}. Check storage.url.")
    try:
        with as_unavailable():
            asyncio.run(_has_been_run_on(database))
            _check_replaceable(database, target)
            with tempfile.TemporaryDirectory(prefix=".backup-", dir=target.parent) as folder:
                draft = Path(folder, "draft").resolve()
                draft.touch(mode=0o600)
                games = _copy(database, draft)
                draft.replace(target)
    except Unavailable as error:
        raise Refusal(f"No backup was made: {error}.") from None
    return games


def _check_replaceable(database: Path, target: Path) -> None:
    """An earlier backup may be replaced. Unlike a database that has been run on, it keeps no log."""
    if not target.parent.is_dir():
        raise Refusal(f"There is no folder {target.parent}.")
    if os.path.realpath(target) in (f"{database.resolve()}{end}" for end in ("", "-wal", "-shm")):
        raise Refusal(f"{target} is the club's own database. Name another file.")
    if target.exists() and not (target.is_file() and _is_empty_or_backup(target)):
        raise Refusal(f"{target} exists, and is not an earlier backup. Name another file.")


def _is_empty_or_backup(file: Path) -> bool:
    with contextlib.suppress(Refusal, Unavailable), as_unavailable():
        return not asyncio.run(_has_been_run_on(file))
    return False


async def _has_been_run_on(file: Path) -> bool:
    async with sqlite.looking_at(file) as connection:
        await connection.run_sync(migrate.is_current)
        return await sqlite.keeps_log(connection)


def _copy(database: Path, draft: Path) -> int:
    with contextlib.closing(sqlite3.connect(draft.as_uri(), uri=True, isolation_level=None)) as copy:
        copy.execute("ATTACH ? AS club", (database.resolve().as_uri(),))
        copy.execute("BEGIN")  # one moment of the club, which goes on writing meanwhile
        for kind, name, sql in copy.execute(_PARTS).fetchall():
            copy.execute(sql)
            if kind == "table":
                kept = _KEPT.get(name, "true")
                copy.execute(f'INSERT INTO main."{name}" SELECT * FROM club."{name}" WHERE {kept}')
        copy.execute("COMMIT")
        return int(copy.execute("SELECT count(*) FROM main.games").fetchone()[0])
