"""The bot's background work: measuring its finished games, and putting each result to use."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import delivery
from bot.chat import Post
from bot.club import Club
from bot.house import House
from bot.messages import flags as words
from bot.moderation import flagging
from bot.moderation.measure import Result
from bot.moderation.measurer import POLL_SECONDS, RETRY_SECONDS, Measurer
from bot.tasks import Tasks
from engine.analysis.fair_play import Policy
from storage import games, jobs, measurements, members
from storage.database import Unavailable

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[bool]]  # true if it should be done again at once


class Measuring:
    """With nothing to do, no task is left waiting: there is only a timer."""

    def __init__(self, house: House, clubs: Callable[[str], Awaitable[Club]]) -> None:
        self._house, self._clubs = house, clubs
        self._tasks = Tasks()  # not the house's, so that nobody waits for a backlog
        self._timer: asyncio.TimerHandle | None = None
        self._busy: set[Chore] = set()
        self._due: set[Chore] = set()
        service, pool = house.service, house.workers.measuring
        names = [f"{service.name} {service.shards.ids[0]} {n}" for n in range(house.config.workers.measuring)]
        self._measurers = [
            Measurer(house.database, pool, name, house.now, service.name).measure_next for name in names
        ]

    def wake(self) -> None:
        if not self._house.connected:
            return
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(POLL_SECONDS, self.wake)
        for chore in (*self._measurers, self._collect):
            self._start(chore)

    async def stop(self) -> None:
        if self._timer:
            self._timer.cancel()
        await self._tasks.stop()

    def _start(self, chore: Chore) -> None:
        self._due.add(chore)
        if chore not in self._busy:
            self._busy.add(chore)
            self._tasks.start(self._repeat(chore))

    async def _repeat(self, chore: Chore) -> None:
        try:
            while chore in self._due:
                self._due.remove(chore)
                if await chore():
                    self._due.add(chore)
                    self._start(self._collect)
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
        finally:
            self._busy.remove(chore)

    async def _collect(self) -> bool:
        house = self._house
        for game, club in await house.database.read(lambda c: jobs.finished(c, house.service.name)):
            if house.service.owns(club):
                await self._use(await self._clubs(club), game)
        return False

    async def _use(self, club: Club, game: int) -> None:
        house = self._house
        try:
            table, posts = await house.database.write(lambda connection: _record(connection, club, game))
        except Exception:
            log.exception("The measuring of stored game %s cannot be recorded, and is put off", game)
            await house.database.write(lambda c: jobs.start_over(c, game, house.now() + RETRY_SECONDS))
        else:
            # The table may have moved on during the write, and its posts must never go back in time.
            house.delivery.send(club.addressed(post, table) if post.table else post for post in posts)


async def _record(connection: AsyncConnection, club: Club, seq: int) -> tuple[int, list[Post]]:
    """The game's table, and what is owed to the chat."""
    if (stored := await jobs.take(connection, seq)) is None:  # it was voided just now
        return 0, []
    result, game, limits = (
        Result.load(stored),
        await games.numbered(connection, seq),
        club.house.config.fair_play,
    )
    policy, posts = Policy(limits.flag_below_pr, limits.flag_decisions), []
    if result.summary:
        posts.append(club.addressed(Post(club=club.key, to="lobby", message=result.summary), game.table))
    for id, measured in result.members.items():
        if member := await members.get(connection, club.id, id):
            await measurements.add(connection, member.id, seq, game.record.rated, measured)
            if game.record.rated:
                for flag in await flagging.check(connection, club.id, member, policy, club.house.now()):
                    posts.append(Post(club=club.key, to="moderators", message=words.news(flag, member.name)))
    await delivery.storing(club.id, posts)(connection)
    return game.table, posts
