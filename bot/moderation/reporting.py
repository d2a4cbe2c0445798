"""Taking in a report: one for each message, however many ask for it."""

import math
import re
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.message import counted, one_line
from bot.chat.posts import Post
from bot.chat.requests import Quoted
from bot.clubs.club import Club
from bot.delivery.outbox import storing
from bot.wording import reports as words
from engine.refusal import Refusal
from storage import reports
from storage.database import Job
from storage.reports import Complaint, Snapshot

HOUR = 3600
_FILTER = ""  # in place of a reporter, for the chat's own filter
_MAX_TEXT = 70_000  # more than a message of any service holds

Writer = Callable[[Job[list[Post]]], Awaitable[list[Post]]]


async def file(club: Club, write: Writer, reporter: str, quoted: Quoted | None, reason: str) -> None:
    """Only a message's first report is announced. One that was dealt with stays so, unless it is edited."""
    now, message = club.time.now(), _snapshot(quoted) if quoted else Snapshot()

    async def store(connection: AsyncConnection) -> list[Post]:
        report = await reports.of_message(connection, club.id, message.message_id)
        posts = []
        if report is None or (report.state != "open" and not await _shows(connection, club, report, message)):
            report = await reports.add(connection, club.id, message, now)
            # A moderator reads that channel, and the very words could tell them who had objected.
            news = (
                words.bare_news(report) if quoted and quoted.author.moderator else words.news(report, reason)
            )
            posts = [Post(club=club.key, to="moderators", message=news)]
        complaint = Complaint(reason, message.text if message.text != report.message.text else "")
        if complaint not in await reports.complaints_of(connection, club.id, report.number, reporter):
            await _check_allowance(connection, club, reporter, now)
            await reports.complain(connection, club.id, report.number, reporter, complaint, now)
        await storing(club.id, posts)(connection)
        return posts

    club.outbox.send(await write(store))


async def caught(club: Club, quoted: Quoted, rule: str) -> None:
    await file(club, club.database.write, _FILTER, quoted, f"AutoMod: {one_line(rule, 100)}")


async def _shows(connection: AsyncConnection, club: Club, report: reports.Report, message: Snapshot) -> bool:
    complaints = await reports.complaints_of(connection, club.id, report.number)
    return message.text in (report.message.text, *(each.edited for each in complaints if each.edited))


async def _check_allowance(connection: AsyncConnection, club: Club, reporter: str, now: float) -> None:
    if reporter == _FILTER:
        return
    limit = club.limits.reports_an_hour
    made = await reports.made_since(connection, club.id, reporter, now - HOUR)
    if len(made) >= limit:
        wait = counted(math.ceil((made[-limit] + HOUR - now) / 60), "minute")
        raise Refusal(f"The limit is {counted(limit, 'report')} an hour. Try again in {wait}.")


def _snapshot(quoted: Quoted) -> Snapshot:
    author = quoted.author
    text = re.sub("[\0\ud800-\udfff]", "\ufffd", quoted.text[:_MAX_TEXT])  # no database takes these
    return Snapshot(quoted.id, quoted.link, author.id, one_line(author.name, 32), text, quoted.sent_at)
