"""Each member's deck of positions for the quiz, and when each is due."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Row, case, delete, func, insert, or_, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.analysis.lessons import Problem
from engine.formats import xgid
from engine.refusal import Refusal
from storage.schema import games
from storage.schema.study import problems

log = logging.getLogger(__name__)

_WITH_GAMES = select(problems, games.c.id.label("game")).join(games)


@dataclass(frozen=True, slots=True)
class StoredProblem:
    problem: Problem
    game: str
    card: str | None  # the scheduler's, once it has been answered


@dataclass(frozen=True, slots=True)
class Deck:
    size: int
    waiting: int  # new, or due
    next_due: float | None  # of the others


async def replace(connection: AsyncConnection, member: int, game: int, found: Sequence[Problem]) -> None:
    """Puts a game's problems in the deck, in place of any of that game that have not been asked."""
    own = problems.c.member_id == member
    unasked = delete(problems).where(own, problems.c.due.is_(None))
    await connection.execute(unasked.filter_by(game_seq=game, dealt=False))
    new = {xgid.write(problem.position): problem for problem in found}
    known = set(await connection.scalars(select(problems.c.xgid).where(own, problems.c.xgid.in_(new))))
    for id, problem in new.items():
        if id not in known and (problem.loss or await _lacks_foils(connection, member, problem.made)):
            told = {"made": problem.made, "best": problem.best, "loss": problem.loss, "dealt": False}
            await connection.execute(
                insert(problems), {"member_id": member, "xgid": id, "game_seq": game, **told}
            )


async def waiting(connection: AsyncConnection, member: int, now: float, limit: int) -> list[StoredProblem]:
    """The one that was dealt, then those that are due, then new ones, the latest game's first."""
    query = _WITH_GAMES.where(problems.c.member_id == member, _is_waiting(now)).order_by(
        problems.c.dealt.desc(),
        problems.c.due.nulls_last(),
        problems.c.game_seq.desc(),
        problems.c.xgid,  # not by loss, or a game's last question would be its foil
    )
    return readable(await connection.execute(query.limit(limit)))


async def dealt(connection: AsyncConnection, member: int) -> StoredProblem | None:
    rows = await connection.execute(_WITH_GAMES.where(problems.c.member_id == member, problems.c.dealt))
    return next(iter(readable(rows)), None)


async def deal(connection: AsyncConnection, member: int, problem: Problem) -> None:
    chosen = problems.c.xgid == xgid.write(problem.position)
    rows = update(problems).where(problems.c.member_id == member, or_(chosen, problems.c.dealt))
    await connection.execute(rows.values(dealt=chosen))


async def put_back(connection: AsyncConnection, member: int, problem: Problem, card: str, due: float) -> None:
    row = update(problems).filter_by(member_id=member, xgid=xgid.write(problem.position))
    await connection.execute(row.values(dealt=False, card=card, due=due))


async def deck(connection: AsyncConnection, member: int, now: float) -> Deck:
    query = select(
        func.count(),
        func.count(case((_is_waiting(now), 1))),
        func.min(case((problems.c.due > now, problems.c.due))),
    )
    return Deck(*(await connection.execute(query.where(problems.c.member_id == member))).one())


async def of_club(
    connection: AsyncConnection, club: int, fitting: ColumnElement[bool], limit: int
) -> list[StoredProblem]:
    """From the club's latest games."""
    query = _WITH_GAMES.where(games.c.club_id == club, fitting).order_by(games.c.seq.desc(), problems.c.xgid)
    return readable(await connection.execute(query.limit(limit)))


def readable(rows: Iterable[Row[*tuple[Any, ...]]]) -> list[StoredProblem]:
    found = []
    for row in rows:
        try:
            problem = Problem(xgid.read(row.xgid), row.made, row.best, row.loss)
            found.append(StoredProblem(problem, row.game, row.card))
        except Refusal:
            log.error("A quiz position of member %s from game %s is damaged", row.member_id, row.game)
    return found


def _is_waiting(now: float) -> ColumnElement[bool]:
    return or_(problems.c.due.is_(None), problems.c.due <= now)


async def _lacks_foils(connection: AsyncConnection, member: int, choice: str) -> bool:
    """Whether the deck holds this cube choice more often as a mistake than as the right answer."""
    balance = select(func.sum(case((problems.c.loss > 0, 1), else_=-1)))
    query = balance.where(problems.c.member_id == member, problems.c.made == choice)
    return (await connection.scalar(query) or 0) > 0
