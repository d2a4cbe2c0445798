"""How each member played in each game, and the running totals of that."""

from collections.abc import Iterable
from dataclasses import asdict, dataclass

from pydantic import TypeAdapter
from sqlalchemy import delete, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine.analysis.fair_play import AGREEING, PR_SCALE
from storage.schema import forms, measurements

_PAGE = 50


@dataclass(frozen=True, slots=True)
class Measurement:
    """One member in one game."""

    game: str
    losses: tuple[float, ...]  # one for each measured decision
    seconds: tuple[float, ...] = ()  # how long they thought, for those decisions where it is known
    risk: float = 0  # their chance of losing a gammon when they left, if they left


@dataclass(frozen=True, slots=True)
class Form:
    """Measurements, added up."""

    games: int = 0
    decisions: int = 0
    agreed: int = 0
    lost: float = 0

    @staticmethod
    def of(measured: Iterable[Measurement]) -> "Form":
        games = [each.losses for each in measured]
        losses = [loss for game in games for loss in game]
        return Form(len(games), len(losses), sum(loss <= AGREEING for loss in losses), sum(losses))

    @property
    def pr(self) -> float:
        # Taking a void game off a running total can leave a rounding error below zero.
        return PR_SCALE * max(self.lost, 0) / self.decisions

    @property
    def agreement(self) -> float:
        return self.agreed / self.decisions


_STORED = TypeAdapter(Measurement)


async def add(
    connection: AsyncConnection, member: int, game: int, rated: bool, measured: Measurement
) -> None:
    row = {"member_id": member, "rated": rated, "game_seq": game}
    await connection.execute(
        insert(measurements), row | {"measurement": _STORED.dump_json(measured).decode()}
    )
    await _count(connection, member, rated, measured, 1)


async def withdraw(connection: AsyncConnection, game: int) -> None:
    gone = delete(measurements).where(measurements.c.game_seq == game).returning(measurements)
    for row in (await connection.execute(gone)).all():
        await _count(connection, row.member_id, row.rated, _STORED.validate_json(row.measurement), -1)


async def form(connection: AsyncConnection, member: int, *, rated: bool) -> Form:
    query = select(*forms.c["games", "decisions", "agreed", "lost"])
    row = (await connection.execute(query.where(forms.c.member_id == member, forms.c.rated == rated))).first()
    return Form(*row) if row else Form()


async def latest(
    connection: AsyncConnection, member: int, *, decisions: int, games: int = 0
) -> list[tuple[int, Measurement]]:
    """At least this much of a member's ladder play if there is so much, by `games.seq`, oldest first."""
    query = select(measurements.c.game_seq, measurements.c.measurement).limit(_PAGE)
    query = query.where(measurements.c.member_id == member, measurements.c.rated == True)  # noqa: E712
    query = query.order_by(measurements.c.game_seq.desc())
    found: list[tuple[int, Measurement]] = []
    while len(found) < games or sum(len(each.losses) for _, each in found) < decisions:
        older = query.where(measurements.c.game_seq < found[-1][0]) if found else query
        page = [(seq, _STORED.validate_json(text)) for seq, text in await connection.execute(older)]
        found += page
        if len(page) < _PAGE:
            break
    return found[::-1]


async def _count(
    connection: AsyncConnection, member: int, rated: bool, measured: Measurement, sign: int
) -> None:
    figures = asdict(Form.of([measured]))
    totals = update(forms).where(forms.c.member_id == member, forms.c.rated == rated)
    totals = totals.values({name: forms.c[name] + sign * n for name, n in figures.items()})
    if not (await connection.execute(totals)).rowcount:
        await connection.execute(insert(forms), {"member_id": member, "rated": rated} | figures)
