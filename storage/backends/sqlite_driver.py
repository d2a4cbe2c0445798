"""SQLAlchemy's async engine on aiosqlite, with few visits to the connection's thread.

Left alone, it makes separate visits to open a cursor, execute, fetch and close. Each wakes the thread and
then waits its turn on the event loop, and every table waits for the commit that they add up to. Here a
statement is one visit, and what has been held back goes along with it.
"""

import functools
import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Self

import aiosqlite
from sqlalchemy.dialects.sqlite import dialect
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine, create_async_engine
from sqlalchemy.sql.dml import UpdateBase

from storage.backend import Rejected
from storage.gathering import Rows

_Work = Callable[[sqlite3.Connection], object]


def connect(address: str, patience: float = 5) -> sqlite3.Connection:
    """To a `file:` address. Transactions are begun by hand."""
    connection = sqlite3.connect(address, patience, isolation_level=None, check_same_thread=False, uri=True)
    # One damaged byte would otherwise fail a whole query, with an error that quotes the row.
    connection.text_factory = lambda text: text.decode(errors="replace")
    return connection


def engine(connect: Callable[[], sqlite3.Connection], **pooling: Any) -> AsyncEngine:
    """`connect` is called in each connection's own thread."""
    return create_async_engine(
        "sqlite+aiosqlite://",
        async_creator=lambda: Connection(connect),
        hide_parameters=True,  # errors would otherwise print live seeds
        **pooling,
    )


def under(connection: AsyncConnection) -> "Connection":
    assert connection.sync_connection
    driver = connection.sync_connection.connection.driver_connection
    assert isinstance(driver, Connection)
    return driver


class Connection(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._thread.daemon = True  # as SQLAlchemy makes its own: no open connection keeps the process alive
        self._held: list[_Work] = []

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    def begin(self) -> None:
        """A deferred transaction that reads and then writes could lose another's update."""
        self._held = [lambda sqlite: sqlite.execute("BEGIN IMMEDIATE")]

    def hold(self, statement: UpdateBase, rows: Rows) -> None:
        self._held.append(functools.partial(_write, _sql(statement, *rows[0]), rows))

    async def visit(self, work: _Work) -> None:
        works, self._held = [*self._held, work], []
        await self._execute(lambda: [each(self._conn) for each in works])  # type: ignore[no-untyped-call]


@functools.cache
def _sql(statement: UpdateBase, *names: str) -> str:
    return str(statement.compile(dialect=dialect(paramstyle="named"), column_keys=names))


def _write(sql: str, rows: Rows, sqlite: sqlite3.Connection) -> None:
    if sqlite.executemany(sql, rows).rowcount != len(rows):
        raise Rejected("a row was changed by someone else")


class _Cursor:
    """A statement's whole result. Nothing stays open in SQLite, so a cancelled caller leaves no lock."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._rows: list[Any] = []
        self.description: Any = None
        self.rowcount = -1
        self.lastrowid: int | None = None

    async def __aenter__(self) -> Self:
        return self

    async def execute(self, sql: str, values: Sequence[Any] = ()) -> None:
        await self._connection.visit(lambda sqlite: self._take(sqlite.execute(sql, values)))

    async def executemany(self, sql: str, rows: Sequence[Sequence[Any]]) -> None:
        await self._connection.visit(lambda sqlite: self._take(sqlite.executemany(sql, rows)))

    async def fetchall(self) -> list[Any]:
        return self._rows

    async def close(self) -> None:
        self._rows = []

    def _take(self, cursor: sqlite3.Cursor) -> None:
        self._rows = cursor.fetchall()
        self.description, self.rowcount = cursor.description, cursor.rowcount
        self.lastrowid = cursor.lastrowid
