"""The bot's background work: measuring its finished games, and putting each result to use."""

import logging
from collections.abc import Awaitable, Callable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.posts import Post
from bot.chat.service import Service
from bot.clubs.club import Club
from bot.clubs.directory import Directory
from bot.config import Config
from bot.delivery.outbox import storing
from bot.fair_play import flagging
from bot.fair_play.game_figures import GameFigures
from bot.fair_play.job_queue import POLL_SECONDS, RETRY_SECONDS, QueueWorker
from bot.runtime.tasks import Tasks
from bot.runtime.time import Alarm, Time
from bot.runtime.workers import Pool
from bot.wording import flags as words
from engine.analysis.fair_play import Policy
from storage import games, jobs, measurements, members
from storage.database import Database, Unavailable

log = logging.getLogger(__name__)

Chore = Callable[[], Awaitable[bool]]  # true if it should be done again at once


class Measuring:
    """With nothing to do, no task is left waiting: there is only a timer."""

    def __init__(
        self,
        service: Service,
        directory: Directory,
        database: Database,
        pool: Pool,
        config: Config,
        time: Time,
    ) -> None:
        self._service, self._directory, self._database, self._time = service, directory, database, time
        self._policy = Policy(config.fair_play.flag_below_pr, config.fair_play.flag_decisions)
        self._tasks = Tasks()  # its own, so that nobody waits for a backlog
        self._timer: Alarm | None = None
        self._busy: set[Chore] = set()
        self._due: set[Chore] = set()
        names = [f"{service.name} {service.shards.ids[0]} {n}" for n in range(config.workers.measuring)]
        self._workers = [QueueWorker(database, pool, n, time.now, service.name).measure_next for n in names]

    def start(self) -> None:
        """Once the chat can be told of the results."""
        self._timer = self._timer or self._time.every(POLL_SECONDS, self.wake)
        self.wake()

    def wake(self) -> None:
        for chore in (*self._workers, self._collect) if self._timer else ():
            self._start(chore)

    async def idle(self) -> None:
        """Returns when no game that this process can take is left."""
        await self._tasks.idle()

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
        for game, club in await self._database.read(lambda c: jobs.finished(c, self._service.name)):
            if self._service.owns(club):
                await self._use(await self._directory.club(club), game)
        return False

    async def _use(self, club: Club, game: int) -> None:
        try:
            table, posts = await self._database.write(
                lambda connection: _record(connection, club, game, self._policy)
            )
        except Exception:
            log.exception("The measuring of stored game %s cannot be recorded, and is put off", game)
            await self._database.write(lambda c: jobs.start_over(c, game, self._time.now() + RETRY_SECONDS))
        else:
            # The table may have moved on during the write, and its posts must never go back in time.
            club.outbox.send(club.addressed(post, table) if post.table else post for post in posts)


async def _record(
    connection: AsyncConnection, club: Club, seq: int, policy: Policy
) -> tuple[int, list[Post]]:
    """The game's table, and what is owed to the chat."""
    if (stored := await jobs.take(connection, seq)) is None:  # it was voided just now
        return 0, []
    result, game, posts = GameFigures.load(stored), await games.numbered(connection, seq), []
    if result.summary:
        posts.append(club.addressed(Post(club=club.key, to="lobby", message=result.summary), game.table))
    for id, measured in result.members.items():
        if member := await members.get(connection, club.id, id):
            await measurements.add(connection, member.id, seq, game.record.rated, measured)
            if game.record.rated:
                for flag in await flagging.check(connection, club.id, member, policy, club.time.now()):
                    posts.append(Post(club=club.key, to="moderators", message=words.news(flag, member.name)))
    await storing(club.id, posts)(connection)
    return game.table, posts
