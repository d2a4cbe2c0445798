"""SQLite: one file that only its owner can read, with a folder of lock files beside it."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Collection
from pathlib import Path
from typing import Any, TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, AsyncAdaptedQueuePool, NullPool
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.refusal import Refusal
from storage import gathering, migrate
from storage.backend import Backend, Job, Share
from storage.backends import sqlite_driver, sqlite_files

T = TypeVar("T")

PATIENCE = 5.0  # seconds to wait for another process's write
OLDEST = (3, 35)  # the first with RETURNING
_READERS = 3
# The log is folded into the file by whichever commit fills it, so a short one keeps that commit short.
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "wal_autocheckpoint=250")


class SQLite(Backend):
    file: Path

    def __init__(self, url: URL) -> None:
        if sqlite3.sqlite_version_info < OLDEST:
            raise Refusal(
                f"This Python has SQLite {sqlite3.sqlite_version}, and chouette needs {OLDEST[0]}.{OLDEST[1]}"
                " or later. Install a newer Python or SQLite, or set storage.url to a PostgreSQL database."
            )
        self.file = Path(url.database or "").resolve()
        self._folder = self.file.with_name(f"{self.file.name}.locks")
        self._held = contextlib.ExitStack()
        # A connection forgets its cached pages whenever another has written, so the writer keeps its own.
        self._writer: AsyncConnection | None = None
        self._reads: set[asyncio.Task[Any]] = set()
        self._unpooled = sqlite_driver.engine(self._connect, poolclass=NullPool)
        self._readers = sqlite_driver.engine(
            self._connect,
            poolclass=AsyncAdaptedQueuePool,
            pool_size=_READERS,
            max_overflow=0,
            pool_use_lifo=True,
        )

    async def is_current(self) -> bool:
        self._create()
        async with self.moment() as connection:
            current = await connection.run_sync(migrate.is_current) and await sqlite_files.keeps_log(
                connection
            )
        for part in sqlite_files.parts(self.file):  # a restored copy has whatever mode `cp` gave it
            with contextlib.suppress(FileNotFoundError, PermissionError):
                part.chmod(0o600)
        return current

    async def read(self, job: Job[T]) -> T:
        """A read runs to its end: one that is cancelled twice can lose its connection, thread and all."""
        reading = asyncio.create_task(self._read(job))
        self._reads.add(reading)
        reading.add_done_callback(self._forget)
        return await asyncio.shield(reading)

    async def write(self, job: Job[T], *, gather: bool) -> T:
        writer = self._writer = self._writer or await self._unpooled.connect()
        driver = sqlite_driver.under(writer)
        try:
            driver.begin()
            with gathering.gathered(writer, driver.hold if gather else None):
                result = await job(writer)
            # After its own commit() has failed, SQLAlchemy would not pass a rollback on to SQLite.
            await writer.exec_driver_sql("COMMIT")
        except BaseException:
            await writer.rollback()
            raise
        return result

    def moment(self) -> contextlib.AbstractAsyncContextManager[AsyncConnection]:
        if not self.file.is_file():
            raise Refusal(f"There is no database at {self.file}. Check storage.url.")
        return sqlite_files.looking_at(self.file)

    @contextlib.asynccontextmanager
    async def altering(self) -> AsyncIterator[AsyncConnection]:
        self._create()
        async with self._unpooled.begin() as connection:
            await connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            await connection.exec_driver_sql("PRAGMA foreign_keys=OFF")  # a table is altered by dropping it
            await connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection

    @contextlib.asynccontextmanager
    async def gate(self) -> AsyncIterator[None]:
        self.file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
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

    async def aclose(self) -> None:
        with self._held:
            await asyncio.gather(*self._reads, return_exceptions=True)
            await self._readers.dispose()
            if self._writer:
                await self._writer.close()

    async def _read(self, job: Job[T]) -> T:
        async with self._readers.connect() as connection:
            return await job(connection)

    def _forget(self, reading: asyncio.Task[Any]) -> None:
        self._reads.remove(reading)
        if not reading.cancelled():
            reading.exception()  # marks it as seen, in case its caller has been cancelled

    def _create(self) -> None:
        self.file.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
        if not self.file.exists():
            self.file.touch(mode=0o600)

    def _connect(self) -> sqlite3.Connection:
        connection = sqlite_driver.connect(self.file.as_uri(), PATIENCE)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _lock(self, name: str) -> FileLock:
        return FileLock(self._folder / name, mode=0o600, blocking=False, thread_local=False)


def _acquire(lock: FileLock) -> bool:
    try:
        lock.acquire()
    except Timeout:
        return False
    return True
