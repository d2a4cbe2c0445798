"""One club: its settings, its open tables, its members, and its way to the database and the chat."""

import asyncio
from collections.abc import Sequence
from dataclasses import replace
from random import Random

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.posts import Post
from bot.chat.settings import Settings
from bot.clubs.limits import Allowances
from bot.clubs.roster import Roster
from bot.config import Clocks, Limits
from bot.delivery.outbox import Outbox, storing
from bot.runtime.time import Time
from bot.runtime.uptime import Uptime
from bot.tables.clocks import TableClocks
from bot.tables.open_tables import OpenTables, TableMaker
from storage.clubs import StoredClub
from storage.database import Database, Job


class Club:
    def __init__(
        self,
        stored: StoredClub,
        *,
        clocks: Clocks,
        limits: Limits,
        slows_floods: bool,
        tables: TableMaker,
        database: Database,
        outbox: Outbox,
        time: Time,
        uptime: Uptime,
        random: Random,
    ) -> None:
        """`clocks` are the operator's, which the club's own settings override."""
        self.id, self.key = stored.id, stored.external_id
        self.database, self.outbox, self.time, self.limits = database, outbox, time, limits
        self.tables = OpenTables(stored, tables, lambda: TableClocks(lambda: self.clocks, uptime.now))
        self.roster = Roster(stored.id, database, random)
        self.allowances = Allowances(limits, enforced=slows_floods)
        self.one_ruling = asyncio.Lock()  # rulings and erasures come one at a time
        self._default_clocks = clocks
        self.configure(Settings.model_validate_json(stored.settings))

    def configure(self, settings: Settings) -> None:
        self.settings = settings
        self.clocks = self._default_clocks.model_copy(update=settings.clocks)

    async def post(self, posts: Sequence[Post], *also: Job[object]) -> None:
        """Stores posts, in one transaction with `also`, and sends them."""

        async def store(connection: AsyncConnection) -> None:
            for job in (*also, storing(self.id, posts)):
                await job(connection)

        await self.database.write(store)
        self.outbox.send(posts)

    def addressed(self, post: Post, table: int) -> Post:
        """To that table as it is now, or to the lobby if it has closed."""
        runner = self.tables.get(table)
        return (
            replace(post, to="table", table=runner.view) if runner else replace(post, to="lobby", table=None)
        )
