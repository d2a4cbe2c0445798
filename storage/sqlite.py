"""SQLite: one file that only its owner can read, with a folder of lock files beside it."""

import asyncio
import contextlib
import sqlite3
from collections.abc import AsyncIterator, Collection
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from sqlalchemy import URL, NullPool, QueuePool, create_engine

from storage import blocking, migrate
from storage.backend import Backend, Job, Share

T = TypeVar("T")

PATIENCE = 5.0  # seconds to wait for another process's write
_READERS = 3
# The log is folded into the file by whichever commit fills it, so a short one keeps that commit short.
_PRAGMAS = ("synchronous=FULL", "foreign_keys=ON", "wal_autocheckpoint=250")


class SQLite(Backend):
    def __init__(self, url: URL) -> None:
        self._file = Path(url.database or "").resolve()
        self._folder = self._file.with_name(f"{self._file.name}.locks")
        self._held = contextlib.ExitStack()
        self._readers = ThreadPoolExecutor(_READERS, "reading")
        self._writer = ThreadPoolExecutor(1, "writing")
        # Errors would otherwise print their parameters, and so live seeds. A connection forgets its cached
        # pages whenever another has written, so reading and writing each keep to their own.
        self._reading, self._writing = (
            create_engine(
                "sqlite://",
                creator=self._connect,
                poolclass=QueuePool,
                pool_use_lifo=True,
                hide_parameters=True,
            )
            for _ in range(2)
        )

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

    async def read(self, job: Job[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, job)

    async def write(self, job: Job[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._writer, self._write, job)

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
            await asyncio.to_thread(self._close)

    def _connect(self) -> sqlite3.Connection:
        """Transactions are begun by hand."""
        connection = sqlite3.connect(self._file, PATIENCE, isolation_level=None, check_same_thread=False)
        for pragma in _PRAGMAS:
            connection.execute(f"PRAGMA {pragma}")
        return connection

    def _upgrade(self) -> None:
        with self._writing.begin() as connection:
            connection.exec_driver_sql("PRAGMA journal_mode=WAL")
            connection.exec_driver_sql("PRAGMA foreign_keys=OFF")  # SQLite alters a table by dropping it
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            migrate.upgrade(connection)
        self._writing.dispose()

    def _read(self, job: Job[T]) -> T:
        with self._reading.connect() as connection:
            return blocking.run(job, connection)

    def _write(self, job: Job[T]) -> T:
        with self._writing.begin() as connection:
            # A deferred transaction that reads and then writes can lose another's update.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            return blocking.run(job, connection)

    def _close(self) -> None:
        for threads, engine in ((self._readers, self._reading), (self._writer, self._writing)):
            threads.shutdown(cancel_futures=True)
            engine.dispose()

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
