"""Finished games, as records."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter
from sqlalchemy import Select, bindparam, insert, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from engine import record as records
from engine.news import Suggestion
from engine.record import Record
from storage.members import PLAYERS
from storage.schema import FACES, game_ids, games, measuring_jobs, members, players

_SUGGESTIONS = TypeAdapter(tuple[Suggestion, ...])


# One statement for all games: one for each mix of faces would be compiled anew, and fill SQLAlchemy's cache.
_DICE_TOTALS = (*FACES, "turns", "doubles")
_ADD_DICE = (
    update(members)
    .where(PLAYERS)
    .values({total: members.c[total] + bindparam(f"more_{total}") for total in _DICE_TOTALS})
    .returning(members.c.id)
)


@dataclass(frozen=True, slots=True)
class StoredGame:
    seq: int  # rises with each game that ends
    club: int
    table: int
    record: Record
    suggestions: tuple[Suggestion, ...]


async def reserve(connection: AsyncConnection, ids: Iterable[str]) -> None:
    """Fails if an id was ever given out, so that no two games share one."""
    if rows := [{"id": id} for id in ids]:
        await connection.execute(insert(game_ids), rows)


async def is_reserved(connection: AsyncConnection, id: str) -> bool:
    return (await connection.execute(select(game_ids).where(game_ids.c.id == id))).first() is not None


async def add(
    connection: AsyncConnection,
    club: int,
    table: int,
    record: Record,
    suggestions: Sequence[Suggestion],
    at: float,
) -> None:
    """Stores a game and the job of measuring it, and adds its dice to the totals of its members."""
    row = {
        "id": record.game,
        "club_id": club,
        "table_number": table,
        "match_id": record.match_id or None,
        "rated": record.rated,
        "ended_at": at,
        **_written(record, suggestions),
    }
    seq = (await connection.execute(insert(games).returning(games.c.seq), row)).scalar_one()
    turns = [roll.dice for roll in record.rolls if roll.kind == "turn"]
    dice = Counter(FACES[die - 1] for roll in record.rolls for die in roll.dice)
    dice.update(turns=len(turns), doubles=sum(first == second for first, second in turns))
    whose = {"club": club, "players": [seed.member for seed in record.seeds]}
    more = {f"more_{total}": dice[total] for total in _DICE_TOTALS}
    ids = (await connection.execute(_ADD_DICE, whose | more)).scalars()
    await connection.execute(insert(players), [{"member_id": id, "game_seq": seq} for id in ids])
    if not record.void:
        await connection.execute(insert(measuring_jobs), {"game_seq": seq, "club_id": club})


async def rewrite(connection: AsyncConnection, game: StoredGame) -> None:
    await connection.execute(
        update(games).where(games.c.seq == game.seq).values(_written(game.record, game.suggestions))
    )


async def numbered(connection: AsyncConnection, seq: int) -> StoredGame:
    (game,) = await _fetch(connection, _GAMES.where(games.c.seq == seq))
    return game


async def get(connection: AsyncConnection, id: str) -> StoredGame | None:
    return next(iter(await _fetch(connection, _GAMES.where(games.c.id == id))), None)


async def latest(connection: AsyncConnection, club: int, member: int | None, limit: int) -> list[StoredGame]:
    """A club's last games, or one member's, newest first."""
    if member is None:
        query = _GAMES.where(games.c.club_id == club).order_by(games.c.seq.desc())
    else:
        query = _GAMES.join(players).where(players.c.member_id == member).order_by(players.c.game_seq.desc())
    return await _fetch(connection, query.limit(limit))


async def after(connection: AsyncConnection, seq: int, limit: int) -> list[StoredGame]:
    """Every club's games, oldest first, a page at a time."""
    return await _fetch(connection, _GAMES.where(games.c.seq > seq).order_by(games.c.seq).limit(limit))


async def of_match(connection: AsyncConnection, match: str) -> list[StoredGame]:
    return await _fetch(connection, _GAMES.where(games.c.match_id == match).order_by(games.c.seq))


_GAMES = select(games.c.seq, games.c.club_id, games.c.table_number, games.c.record, games.c.suggestions)


def _written(record: Record, suggestions: Sequence[Suggestion]) -> dict[str, str]:
    return {
        "record": records.write(record),
        "suggestions": _SUGGESTIONS.dump_json(tuple(suggestions)).decode(),
    }


async def _fetch(connection: AsyncConnection, query: Select[*tuple[object, ...]]) -> list[StoredGame]:
    return [
        StoredGame(
            row.seq,
            row.club_id,
            row.table_number,
            records.read(row.record),
            _SUGGESTIONS.validate_json(row.suggestions),
        )
        for row in await connection.execute(query)
    ]
