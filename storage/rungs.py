"""How many members the ladder lists at each score, so that finding a place counts no members."""

import contextlib
from collections.abc import AsyncIterator

from sqlalchemy import ColumnElement, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import members, rungs

LISTED = (members.c.games > 0) & (members.c.status != "banned")


@contextlib.asynccontextmanager
async def recounting(connection: AsyncConnection, who: ColumnElement[bool]) -> AsyncIterator[None]:
    """Goes around every change to members' points, games or ban."""
    await _count(connection, who, -1)
    yield
    await _count(connection, who, 1)


async def listed(connection: AsyncConnection, club: int, *, above: int | None = None) -> int:
    query = select(func.sum(rungs.c.members)).where(rungs.c.club_id == club)
    return await connection.scalar(query if above is None else query.where(rungs.c.points > above)) or 0


async def _count(connection: AsyncConnection, who: ColumnElement[bool], sign: int) -> None:
    for club, points in (
        await connection.execute(select(members.c.club_id, members.c.points).where(who, LISTED))
    ).all():
        rung = update(rungs).where(rungs.c.club_id == club, rungs.c.points == points)
        if not (await connection.execute(rung.values(members=rungs.c.members + sign))).rowcount:
            await connection.execute(insert(rungs), {"club_id": club, "points": points, "members": sign})
