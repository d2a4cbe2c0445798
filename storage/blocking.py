"""Running a whole job on a blocking connection, in one visit to a thread.

An asynchronous SQLite driver makes three or four round trips to its thread for each statement, and under
load each waits its turn for the GIL. A job awaits nothing but its connection, so it can run straight through.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

from sqlalchemy import Connection, Executable, Result
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.backend import Job

T = TypeVar("T")


def run(job: Job[T], connection: Connection) -> T:
    steps = job(cast(AsyncConnection, _AtOnce(connection))).__await__()
    try:
        next(steps)
    except StopIteration as stop:
        return cast(T, stop.value)
    raise RuntimeError("A job may await nothing but its connection")


class _AtOnce:
    """As much of an AsyncConnection as jobs use. Nothing in it ever suspends."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self.dialect = connection.dialect

    async def execute(self, statement: Executable, parameters: Any = None) -> Result[Any]:
        return _fetched(self._connection.execute(statement, parameters))

    async def exec_driver_sql(self, statement: str, parameters: Any = None) -> Result[Any]:
        return _fetched(self._connection.exec_driver_sql(statement, parameters))

    async def scalar(self, statement: Executable, parameters: Any = None) -> Any:
        return self._connection.scalar(statement, parameters)

    async def scalars(self, statement: Executable, parameters: Any = None) -> Any:
        return (await self.execute(statement, parameters)).scalars()

    async def run_sync(self, work: Callable[..., T], *arguments: Any) -> T:
        return work(self._connection, *arguments)


def _fetched(result: Any) -> Result[Any]:
    """Rows that outlive their cursor, as an asynchronous connection gives them."""
    return cast(Result[Any], result.freeze()() if result.returns_rows else result)
