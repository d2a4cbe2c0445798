"""The ladder: a dated entry for each member of each game or match that counts, and their totals."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import ColumnElement, bindparam, delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import members as roster
from storage import rungs
from storage.members import StoredMember
from storage.schema import ladder_entries, members

# Every table in the process waits while a game's end is stored, so its statements are built beforehand.
_IDS = select(members.c.id, members.c.external_id).where(roster.PLAYERS)
_ADD_POINTS = (
    update(members)
    .where(members.c.id == bindparam("member"))
    .values(points=members.c.points + bindparam("won"), games=members.c.games + 1)
)


@dataclass(frozen=True, slots=True)
class Rung:
    place: int  # members on equal points share one
    member: StoredMember


async def enter(
    connection: AsyncConnection, club: int, key: str, points: Mapping[str, int], at: float
) -> None:
    whose = {"club": club, "players": list(points)}
    won = {row.id: points[row.external_id] for row in await connection.execute(_IDS, whose)}
    async with rungs.recounting(connection, roster.PLAYERS, **whose):
        await connection.execute(_ADD_POINTS, [{"member": id, "won": n} for id, n in won.items()])
    made = [{"key": key, "member_id": id, "points": n, "at": at} for id, n in won.items()]
    await connection.execute(insert(ladder_entries), made)


async def entries(connection: AsyncConnection, key: str) -> dict[str, int]:
    """The points that a game or match still gives each member."""
    query = select(members.c.external_id, ladder_entries.c.points).join(ladder_entries)
    return {
        row.external_id: row.points
        for row in await connection.execute(query.where(ladder_entries.c.key == key))
    }


async def withdraw(connection: AsyncConnection, key: str) -> None:
    """Takes a game or match off the ladder, if it is on it."""
    gone = delete(ladder_entries).where(ladder_entries.c.key == key).returning(ladder_entries)
    for entry in (await connection.execute(gone)).all():
        totals = {"points": members.c.points - entry.points, "games": members.c.games - entry.games}
        who = members.c.id == entry.member_id
        async with rungs.recounting(connection, who):
            await connection.execute(update(members).where(who).values(totals))


async def size(connection: AsyncConnection, club: int) -> int:
    return await rungs.listed(connection, club)


async def page(connection: AsyncConnection, club: int, offset: int, limit: int) -> list[Rung]:
    found: list[Rung] = []
    for place, member in enumerate(await roster.page(connection, offset, limit, _listed(club)), offset + 1):
        if not found:
            place = await _place(connection, club, member.points)
        elif found[-1].member.points == member.points:
            place = found[-1].place
        found.append(Rung(place, member))
    return found


async def rung(connection: AsyncConnection, club: int, external_id: str) -> Rung | None:
    query = select(members).where(_listed(club), members.c.external_id == external_id)
    row = (await connection.execute(query)).first()
    return Rung(await _place(connection, club, row.points), roster.from_row(row)) if row else None


async def _place(connection: AsyncConnection, club: int, points: int) -> int:
    return 1 + await rungs.listed(connection, club, above=points)


def _listed(club: int) -> ColumnElement[bool]:
    return (members.c.club_id == club) & rungs.LISTED
