"""The connection to the database: many readers, and one writer that commits all waiting work together."""

import asyncio
import contextlib
from collections.abc import AsyncIterator, Awaitable, Callable, Iterator
from pathlib import Path
from typing import Any, TypeVar

from sqlalchemy import URL, event, make_url
from sqlalchemy.exc import SQLAlchemyError
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine

from engine.refusal import Refusal
from storage.migrate import upgrade

T = TypeVar("T")
Job = Callable[[AsyncConnection], Awaitable[T]]
_Waiting = tuple[Job[Any], asyncio.Future[Any]]


class Unavailable(Exception):
    """The database did not do the work. It may be locked, full or restarting; trying again is safe."""


class Database:
    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine
        self._waiting: list[_Waiting] = []
        self._writer: asyncio.Task[None] | None = None

    @classmethod
    @contextlib.asynccontextmanager
    async def open(cls, url: str) -> AsyncIterator["Database"]:
        """The database at `url`, made or migrated as needed."""
        database = cls(_engine(make_url(url)))
        try:
            try:
                await database.write(lambda connection: connection.run_sync(upgrade))
            except Unavailable as error:
                raise Refusal(f"The database cannot be opened: {error}. Check storage.url.") from None
            yield database
        finally:
            if database._writer:
                await database._writer
            await database._engine.dispose()

    async def read(self, job: Job[T]) -> T:
        with _as_unavailable():
            async with self._engine.connect() as connection:
                return await job(connection)

    async def write(self, job: Job[T]) -> T:
        """Returns once the job is on disk. It may be run twice, so it must touch only the database."""
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append((job, done))
        if self._writer is None or self._writer.done():
            self._writer = asyncio.create_task(self._drain())
        return await asyncio.shield(done)

    async def _drain(self) -> None:
        while self._waiting:
            batch, self._waiting = self._waiting, []
            await self._commit(batch)

    async def _commit(self, batch: list[_Waiting]) -> None:
        results = []
        culprit = None
        try:
            with _as_unavailable():
                async with self._engine.begin() as connection:
                    if connection.dialect.name == "sqlite":
                        # A deferred transaction that reads and then writes can lose another's update.
                        await connection.exec_driver_sql("BEGIN IMMEDIATE")
                    for culprit in batch:
                        results.append(await culprit[0](connection))
                    culprit = None
        except Exception as error:
            # One job's fault is its own: the others go round again.
            for _, done in [culprit] if culprit else batch:
                done.set_exception(error)
            self._waiting[:0] = [waiting for waiting in batch if not waiting[1].done()]
        else:
            for (_, done), result in zip(batch, results, strict=True):
                done.set_result(result)


@contextlib.contextmanager
def _as_unavailable() -> Iterator[None]:
    try:
        yield
    except (SQLAlchemyError, OSError) as error:
        # Only the driver's first line: PostgreSQL's details may quote a row, and so a live seed.
        raise Unavailable(str(getattr(error, "orig", error)).partition("\n")[0]) from None


def _engine(url: URL) -> AsyncEngine:
    # Errors would otherwise print their parameters, and so live seeds.
    engine = create_async_engine(url, hide_parameters=True)
    if url.get_backend_name() == "sqlite":
        try:
            path = Path(url.database or "")
            path.parent.mkdir(parents=True, exist_ok=True, mode=0o700)
            if not path.exists():
                path.touch(mode=0o600)
        except OSError as error:
            raise Refusal(f"The database cannot be opened: {error}. Check storage.url.") from None
        event.listen(engine.sync_engine, "connect", _prepare_sqlite)
    return engine


def _prepare_sqlite(connection: Any, _: object) -> None:
    connection.isolation_level = None  # transactions are begun by hand
    cursor = connection.cursor()
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        cursor.execute(f"PRAGMA {pragma}")
    cursor.close()
