"""A club's members, with their running totals."""

from dataclasses import dataclass
from typing import Any, Literal

from sqlalchemy import ColumnElement, Row, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.analysis.dice_stats import DiceTally
from storage.schema import FACES, members

Status = Literal["active", "timed out", "banned", "left"]


@dataclass(frozen=True, slots=True)
class StoredMember:
    id: int
    external_id: str
    name: str
    tier: str
    seed: str
    status: Status
    points: int
    games: int  # that counted for the ladder; a match is one
    dice: DiceTally


def is_member(club: int, external_id: str) -> ColumnElement[bool]:
    return (members.c.club_id == club) & (members.c.external_id == external_id)


def from_row(row: Row[Any]) -> StoredMember:
    dice = DiceTally(tuple(getattr(row, face) for face in FACES), row.turns, row.doubles)
    return StoredMember(
        row.id, row.external_id, row.name, row.tier, row.seed, row.status, row.points, row.games, dice
    )


async def get(connection: AsyncConnection, club: int, external_id: str) -> StoredMember | None:
    row = (await connection.execute(select(members).where(is_member(club, external_id)))).first()
    return from_row(row) if row else None


async def called(connection: AsyncConnection, club: int, name: str) -> list[StoredMember]:
    """Those with this name, in any letter case."""
    # SQLite's lower() knows only ASCII, so the comparison is made here.
    rows = await connection.execute(
        select(members.c.external_id, members.c.name).where(members.c.club_id == club)
    )
    found = [
        await get(connection, club, id) for id, theirs in rows.all() if theirs.casefold() == name.casefold()
    ]
    return [member for member in found if member]


async def enrol(
    connection: AsyncConnection, club: int, external_id: str, name: str, tier: str, seed: str
) -> StoredMember:
    """Notes a member's name and tier as they are now. `seed` is for one who is new."""
    if not await change(connection, club, external_id, name=name, tier=tier):
        values = {"club_id": club, "external_id": external_id, "name": name, "tier": tier, "seed": seed}
        await connection.execute(insert(members), values)
    member = await get(connection, club, external_id)
    assert member is not None
    return member


async def change(connection: AsyncConnection, club: int, external_id: str, **values: object) -> bool:
    """False if the club has no such member."""
    return (
        await connection.execute(update(members).where(is_member(club, external_id)).values(values))
    ).rowcount > 0


async def count(connection: AsyncConnection, *where: ColumnElement[bool]) -> int:
    return (await connection.execute(select(func.count()).select_from(members).where(*where))).scalar_one()
