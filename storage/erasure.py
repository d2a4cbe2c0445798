"""Erasing a member from every table. The manual's privacy page says what stays, and why."""

from sqlalchemy import delete, func, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from storage import blots, games, jobs, rungs
from storage.games import StoredGame
from storage.members import StoredMember
from storage.schema import (
    FACES,
    complaints,
    flags,
    forms,
    ladder_entries,
    measurements,
    members,
    players,
    reports,
    rulings,
)


async def pseudonym(connection: AsyncConnection, member: int, fresh: str) -> str:
    """`fresh`, unless an erasure that was cut short has begun with another."""
    theirs = members.c.id == member
    await connection.execute(
        update(members).where(theirs).values(pseudonym=func.coalesce(members.c.pseudonym, fresh))
    )
    return str(await connection.scalar(select(members.c.pseudonym).where(theirs)))


async def disown(connection: AsyncConnection, member: int, renamed: StoredGame) -> None:
    """Stores a game that no longer names the member, and cuts their tie to it."""
    await games.rewrite(connection, renamed)
    await jobs.start_over(connection, renamed.seq)  # a result that is on its way would still name them
    await connection.execute(
        delete(players).where(players.c.member_id == member, players.c.game_seq == renamed.seq)
    )


async def erase(
    connection: AsyncConnection, club: int, member: StoredMember, now: float, *, spare_since: float
) -> None:
    """For one who has no games left. Their reports from `spare_since` on still count against their limit."""
    for table in (measurements, forms):
        await connection.execute(delete(table).where(table.c.member_id == member.id))
    await blots.erase(connection, member.id)
    entries = ladder_entries.c.member_id == member.id
    if member.points < 0:  # the entries stay with the score, so that voiding a game still corrects it
        await connection.execute(update(ladder_entries).where(entries).values(games=0))
    else:
        await connection.execute(delete(ladder_entries).where(entries))
    async with rungs.recounting(connection, members.c.id == member.id):
        if member.points < 0 or member.standing.at(now) in ("banned", "timed out"):
            blank = dict.fromkeys(("name", "folded_name", "tier", "seed"), "")
            zero = dict.fromkeys(("games", *FACES, "turns", "doubles"), 0)
            kept = update(members).where(members.c.id == member.id)
            await connection.execute(
                kept.values(**blank, **zero, points=min(member.points, 0), pseudonym=None)
            )
        else:
            await connection.execute(delete(members).where(members.c.id == member.id))
    await _erase_closed_matters(connection, club, member.external_id)
    made = (complaints.c.club_id == club) & (complaints.c.reporter == member.external_id)
    await connection.execute(
        update(complaints).where(made, complaints.c.at < spare_since).values(reporter="")
    )


async def _erase_closed_matters(connection: AsyncConnection, club: int, member: str) -> None:
    """What came to nothing loses its tie to the member. What was upheld or acted on keeps their id."""
    flagged = update(flags).where(flags.c.club_id == club, flags.c.member == member)
    await connection.execute(flagged.where(flags.c.state == "upheld").values(evidence=None))
    await connection.execute(flagged.where(flags.c.state == "cleared").values(evidence=None, member=""))

    theirs = (reports.c.club_id == club) & (reports.c.author == member)
    dismissed = theirs & (reports.c.state == "dismissed")
    about = (complaints.c.club_id == club) & complaints.c.report.in_(
        select(reports.c.number).where(dismissed)
    )
    await connection.execute(delete(complaints).where(about))
    blank = dict.fromkeys(("message_id", "link", "author", "author_name", "text"), "")
    await connection.execute(update(reports).where(dismissed).values(blank))
    await connection.execute(update(reports).where(theirs).values(author_name=""))

    ruled = update(rulings).where(rulings.c.club_id == club, rulings.c.member == member)
    await connection.execute(ruled.where(rulings.c.action.in_(("dismiss", "clear"))).values(member=""))
