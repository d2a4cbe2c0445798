"""Making one statement of the same small write by many jobs of a group commit.

Each statement waits a turn of the event loop. Without this a busy loop makes a commit long, a long commit
gathers more moves for the next, and that one is longer still.
"""

import contextlib
from collections.abc import AsyncIterator, Mapping, Sequence

from sqlalchemy import Connection, Executable, event
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.backend import Rejected

_HELD = "held writes"  # in the connection's `info`: each statement, with its rows


async def write(
    connection: AsyncConnection, statement: Executable, rows: Sequence[Mapping[str, object]]
) -> bool:
    """For a statement that is built once, and that no other such statement depends on.

    False if it is known not to have changed one row for each of `rows`.
    """
    if _HELD in connection.info:
        connection.info[_HELD].setdefault(statement, []).extend(rows)
        return True
    result = await connection.execute(statement, rows)
    return result.rowcount in (len(rows), -1)  # asyncpg does not count for several rows


@contextlib.asynccontextmanager
async def gathered(connection: AsyncConnection) -> AsyncIterator[None]:
    """Holds back each `write` until the end or the next other statement, so jobs still read what they wrote.

    A failure in here may be any job's fault. To find whose, run them again without this.
    """
    if not connection.dialect.supports_sane_multi_rowcount:
        yield
        return
    info = connection.info
    info[_HELD] = {}
    event.listen(connection.sync_connection, "before_cursor_execute", _release)
    try:
        yield
        await connection.run_sync(_release)
    finally:
        event.remove(connection.sync_connection, "before_cursor_execute", _release)
        info.pop(_HELD, None)


def _release(connection: Connection, *_: object) -> None:
    held, connection.info[_HELD] = connection.info[_HELD], {}
    for statement, rows in held.items():
        if connection.execute(statement, rows).rowcount != len(rows):
            raise Rejected("a row was changed by someone else")
