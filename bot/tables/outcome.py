"""What one change of a table amounts to: the state to store, the games that ended and the posts owed."""

from dataclasses import dataclass, replace
from datetime import UTC, datetime

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.posts import Post
from bot.runtime.time import Time
from bot.tables.posts import PostWriter
from bot.tables.state import TableState
from engine import record as records
from engine.news import Ended, MatchEnded, Suggestion
from engine.record import Record
from engine.waiting import turn_of, waiting
from storage import games, ladder


@dataclass(frozen=True, slots=True)
class Outcome:
    state: TableState
    posts: list[Post]
    at: float
    new_ids: list[str]
    games: list[tuple[Record, tuple[Suggestion, ...]]]
    ladder: dict[str, dict[str, int]]  # points, by game or match

    async def store(self, connection: AsyncConnection, club: int) -> None:
        await games.reserve(connection, self.new_ids)
        for record, suggestions in self.games:
            await games.add(connection, club, self.state.number, record, suggestions, self.at)
        for key, points in self.ladder.items():
            await ladder.enter(connection, club, key, points, self.at)


def of(club: str, before: TableState | None, after: TableState, time: Time) -> Outcome:
    now, steady = time.now(), time.steady()
    table, news = after.table.told()
    ended = [item for item in news if isinstance(item, Ended)]
    finished = [(_record(after, item, now), item.suggestions) for item in ended]
    points = {r.game: r.points for r, _ in finished if r.rated and not r.void and not r.match_id}
    points |= {m.match.id: m.match.points(m.winner) for m in news if isinstance(m, MatchEnded) and m.rated}

    keys = [turn_of(table.game), *(wait.key for wait in waiting(table))] if table.game else []
    opened = {key: after.opened.get(key, steady) for key in keys}
    links = {
        game: link for game, link in after.commitment_links.items() if game not in (e.game.id for e in ended)
    }
    shown = after.shown and opened.keys() <= after.opened.keys()
    writer = PostWriter(club, replace(after, table=table, opened=opened, commitment_links=links, shown=shown))
    writer.tell(before, news)

    new_ids = [seal.game for seal in table.seals if before is None or seal not in before.table.seals]
    return Outcome(writer.state, writer.posts, now, new_ids, finished, points)


def _record(state: TableState, ended: Ended, now: float) -> Record:
    game = ended.game
    return replace(
        records.of(game),
        rated=ended.rated,
        names={player: state.name(player) for player in game.order},
        head_to_head=state.table.options.head_to_head,
        match_id=ended.match.id if ended.match else "",
        ended=datetime.fromtimestamp(now, UTC).isoformat(timespec="seconds"),
        commitment_link=state.commitment_links.get(game.id, ""),
        nonce_link=state.nonce_link,
    )
