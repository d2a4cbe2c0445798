"""The small writes of every move, which a backend may hold back to send with its next statement or COMMIT."""

import contextlib
from collections.abc import Callable, Iterator, Mapping, Sequence

from sqlalchemy.ext.asyncio import AsyncConnection
from sqlalchemy.sql.dml import UpdateBase

Rows = Sequence[Mapping[str, object]]
Hold = Callable[[UpdateBase, Rows], None]

_HOLD = "hold"  # in the connection's `info`


async def write(connection: AsyncConnection, statement: UpdateBase, rows: Rows) -> bool:
    """For a statement that is built once, with values that are plain text or numbers.

    False if it is known not to have changed one row for each of `rows`.
    """
    if hold := connection.info.get(_HOLD):
        hold(statement, rows)
        return True
    result = await connection.execute(statement, rows)
    return result.rowcount in (len(rows), -1)  # asyncpg does not count for several rows


@contextlib.contextmanager
def gathered(connection: AsyncConnection, hold: Hold | None) -> Iterator[None]:
    """A held write that fails is Rejected later, in another job's turn. To find whose it was, hold none."""
    connection.info[_HOLD] = hold
    try:
        yield
    finally:
        connection.info.pop(_HOLD, None)
