"""SQLite: one file that only its owner can read, with a folder of lock files beside it."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Collection
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout
from sqlalchemy import URL, NullPool, create_engine, event
from sqlalchemy.ext.asyncio import AsyncConnection, create_async_engine

from storage import migrate
from storage.backend import Backend, Share


class SQLite(Backend):
    def __init__(self, url: URL) -> None:
        self._file = Path(url.database or "").resolve()
        self._folder = self._file.with_name(f"{self._file.name}.locks")
        self._held = contextlib.ExitStack()
        # Errors would otherwise print their parameters, and so live seeds.
        self.engine = create_async_engine(url, hide_parameters=True)
        event.listen(self.engine.sync_engine, "connect", _prepare)

    async def is_current(self) -> bool:
        self._file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not self._file.exists():
            self._file.touch(mode=0o600)
        current, logs_ahead = await asyncio.to_thread(inspect, self._file)
        for suffix in ("", "-wal", "-shm"):  # a restored copy has whatever mode `cp` gave it
            with contextlib.suppress(FileNotFoundError, PermissionError):
                Path(f"{self._file}{suffix}").chmod(0o600)
        return current and logs_ahead

    async def upgrade(self) -> None:
        await asyncio.to_thread(self._upgrade)

    def _upgrade(self) -> None:
        """On a connection of its own, without foreign keys: SQLite alters a table by dropping it."""
        engine = create_engine(
            "sqlite://",
            creator=lambda: sqlite3.connect(self._file, isolation_level=None),
            poolclass=NullPool,
            hide_parameters=True,
        )
        with engine.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrate.upgrade(connection)

    async def begin(self, connection: AsyncConnection) -> None:
        # A deferred transaction that reads and then writes can lose another's update.
        await connection.exec_driver_sql("BEGIN IMMEDIATE")

    @contextlib.asynccontextmanager
    async def gate(self) -> AsyncIterator[None]:
        self._folder.mkdir(mode=0o700, exist_ok=True)
        gate = self._lock("gate")
        while not _acquire(gate):
            await asyncio.sleep(0.02)
        try:
            yield
        finally:
            gate.release()

    async def taken(self) -> set[Share]:
        taken = set()
        for path in self._folder.glob("[0-9]*-*-*[0-9]"):
            if _acquire(lock := self._lock(path.name)):
                lock.release()
            else:
                taken.add(Share(*map(int, path.name.split("-"))))
        return taken

    async def take(self, shares: Collection[Share]) -> None:
        for share in shares:
            self._held.enter_context(self._lock(f"{share.service}-{share.count}-{share.shard}"))

    async def close(self) -> None:
        with self._held:
            await self.engine.dispose()

    def _lock(self, name: str) -> FileLock:
        return FileLock(self._folder / name, mode=0o600, blocking=False, thread_local=False)


def address(file: Path) -> str:
    """Opens an existing file so that looking changes nothing.

    A writable connection would fold a log that it finds into the file, and a read-only one would leave an
    empty log where there was none.
    """
    file = file.resolve()
    return f"{file.as_uri()}?mode={'ro' if Path(f'{file}-wal').exists() else 'rw'}"


def inspect(file: Path) -> tuple[bool, bool]:
    """Whether the schema is this release's, and whether the file has been set to keep a write-ahead log."""
    engine = create_engine(
        "sqlite://", creator=lambda: sqlite3.connect(address(file), uri=True), poolclass=NullPool
    )
    with engine.connect() as connection:
        connection.exec_driver_sql("BEGIN")  # one view, though another process may be migrating
        current = migrate.is_current(connection)
        return current, connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"


def _acquire(lock: FileLock) -> bool:
    try:
        lock.acquire()
    except Timeout:
        return False
    return True


def _prepare(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions are begun by hand
    cursor = connection.cursor()
    for pragma in ("synchronous=FULL", "foreign_keys=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
