"""Reported messages, as they were. Who reported one goes in here, and no query brings it out."""

from dataclasses import asdict, dataclass, fields
from typing import Literal

from sqlalchemy import ColumnElement, func, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage.schema import complaints, reports

State = Literal["open", "dismissed", "acted on"]


@dataclass(frozen=True, slots=True)
class Snapshot:
    """All blank for a report that points at no message."""

    message_id: str = ""
    link: str = ""
    author: str = ""
    author_name: str = ""
    text: str = ""
    sent_at: float = 0


@dataclass(frozen=True, slots=True)
class Report:
    number: int
    at: float
    state: State
    message: Snapshot


@dataclass(frozen=True, slots=True)
class Complaint:
    reason: str
    edited: str = ""  # the message by then, if it had changed


async def add(connection: AsyncConnection, club: int, message: Snapshot, at: float) -> Report:
    last = await connection.scalar(select(func.max(reports.c.number)).where(reports.c.club_id == club))
    report = Report((last or 0) + 1, at, "open", message)
    await connection.execute(
        insert(reports), {"club_id": club, "number": report.number, "at": at} | asdict(message)
    )
    return report


async def get(connection: AsyncConnection, club: int, number: int) -> Report | None:
    return next(iter(await _fetch(connection, club, reports.c.number == number)), None)


async def of_message(connection: AsyncConnection, club: int, message_id: str) -> Report | None:
    """The newest."""
    found = await _fetch(connection, club, reports.c.message_id == message_id) if message_id else []
    return max(found, key=lambda report: report.number, default=None)


async def waiting(
    connection: AsyncConnection, club: int, reader: str, after: int, limit: int
) -> list[Report]:
    """The open ones that are not about their reader, oldest first."""
    is_open = (reports.c.state == "open") & (reports.c.author != reader) & (reports.c.number > after)
    return await _fetch(connection, club, is_open, limit)


async def close(connection: AsyncConnection, club: int, number: int, state: State) -> None:
    await connection.execute(
        update(reports).where(reports.c.club_id == club, reports.c.number == number).values(state=state)
    )


async def complain(
    connection: AsyncConnection, club: int, number: int, reporter: str, complaint: Complaint, at: float
) -> None:
    row = {"club_id": club, "report": number, "reporter": reporter, "at": at}
    await connection.execute(insert(complaints), row | asdict(complaint))


async def complaints_of(
    connection: AsyncConnection, club: int, number: int, reporter: str | None = None
) -> list[Complaint]:
    query = select(complaints.c.reason, complaints.c.edited).order_by(complaints.c.seq)
    query = query.where(complaints.c.club_id == club, complaints.c.report == number)
    if reporter is not None:
        query = query.where(complaints.c.reporter == reporter)
    return [Complaint(*row) for row in await connection.execute(query)]


async def made_since(connection: AsyncConnection, club: int, reporter: str, since: float) -> list[float]:
    """When a member reported something, oldest first."""
    theirs = (complaints.c.club_id == club) & (complaints.c.reporter == reporter) & (complaints.c.at > since)
    return list(await connection.scalars(select(complaints.c.at).where(theirs).order_by(complaints.c.at)))


async def _fetch(
    connection: AsyncConnection, club: int, where: ColumnElement[bool], limit: int | None = None
) -> list[Report]:
    query = select(reports).where(reports.c.club_id == club, where)
    if limit:
        query = query.order_by(reports.c.number).limit(limit)
    return [
        Report(
            row.number, row.at, row.state, Snapshot(*(getattr(row, field.name) for field in fields(Snapshot)))
        )
        for row in await connection.execute(query)
    ]
