"""How many members the ladder lists at each score, so that finding a place counts no members."""

import contextlib
from collections import Counter
from collections.abc import AsyncIterator

from sqlalchemy import ColumnElement, bindparam, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import members, rungs

LISTED = (members.c.games > 0) & (members.c.status != "banned")
_SHIFT = (
    update(rungs)
    .where(rungs.c.club_id == bindparam("club"), rungs.c.points == bindparam("score"))
    .values(members=rungs.c.members + bindparam("more"))
)


@contextlib.asynccontextmanager
async def recounting(
    connection: AsyncConnection, who: ColumnElement[bool], **parameters: object
) -> AsyncIterator[None]:
    """Goes around every change to members' points, games or ban. `parameters` are those of `who`."""
    scores = select(members.c.club_id, members.c.points).where(who, LISTED)
    before = Counter(map(tuple, await connection.execute(scores, parameters)))
    yield
    changes = Counter(map(tuple, await connection.execute(scores, parameters)))
    changes.subtract(before)
    for (club, score), more in changes.items():
        if (
            more
            and not (await connection.execute(_SHIFT, {"club": club, "score": score, "more": more})).rowcount
        ):
            await connection.execute(insert(rungs), {"club_id": club, "points": score, "members": more})


async def listed(connection: AsyncConnection, club: int, *, above: int | None = None) -> int:
    query = select(func.sum(rungs.c.members)).where(rungs.c.club_id == club)
    return await connection.scalar(query if above is None else query.where(rungs.c.points > above)) or 0
