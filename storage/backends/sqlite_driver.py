"""SQLAlchemy's async engine on aiosqlite, with one visit to the connection's thread for each statement.

Left alone, it makes separate visits to open a cursor, execute, fetch and close. On a busy event loop each
visit waits its turn, and every table waits for the commit that they add up to.
"""

import sqlite3
from collections.abc import Callable, Sequence
from typing import Any, Self

import aiosqlite
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine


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
        async_creator=lambda: _Connection(connect),
        hide_parameters=True,  # errors would otherwise print live seeds
        **pooling,
    )


class _Connection(aiosqlite.Connection):
    def __init__(self, connect: Callable[[], sqlite3.Connection]) -> None:
        super().__init__(connect, iter_chunk_size=64)
        self._thread.daemon = True  # as SQLAlchemy makes its own: no open connection keeps the process alive

    def cursor(self) -> "_Cursor":  # type: ignore[override]
        return _Cursor(self)

    async def visit(self, work: Callable[[sqlite3.Connection], None]) -> None:
        await self._execute(work, self._conn)  # type: ignore[no-untyped-call]


class _Cursor:
    """A statement's whole result. Nothing stays open in SQLite, so a cancelled caller leaves no lock."""

    def __init__(self, connection: _Connection) -> None:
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
