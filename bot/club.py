"""One club: its open tables, its settings and the members whom it has heard from."""

import asyncio
import contextlib
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import delivery
from bot.chat import Member, Post
from bot.config import Clocks
from bot.house import House
from bot.limits import Allowances
from bot.settings import Settings
from bot.tables.runner import Runner
from engine.refusal import Refusal
from storage import members
from storage.clubs import StoredClub
from storage.database import Job
from storage.members import Standing, StoredMember


@dataclass
class Visitor:
    """What a command needs to know of its member, kept so that it need not ask the database."""

    id: int
    name: str
    tier: str
    seed: str
    standing: Standing
    seen_at: float = 0

    def check_may_play(self, now: float) -> None:
        if (status := self.standing.at(now)) in ("banned", "timed out"):
            raise Refusal(
                f"You cannot play while you are {status}. That is for this club's moderators to lift."
            )


class Club:
    def __init__(self, house: House, stored: StoredClub) -> None:
        self.house = house
        self.id, self.key = stored.id, stored.external_id
        self.tables: dict[int, Runner] = {}
        self.visitors: dict[str, Visitor] = {}  # drop an entry after changing its member's row
        self.allowances = Allowances(house.config.limits)
        self.gavel = asyncio.Lock()  # rulings and erasures come one at a time
        self._last_table = stored.last_table
        self._seats: dict[str, Runner] = {}
        self.configure(Settings.model_validate_json(stored.settings))

    def configure(self, settings: Settings) -> None:
        self.settings = settings
        paced = {} if self.house.service.remote else {"practice_seconds": 0}
        self.clocks: Clocks = self.house.config.clocks.model_copy(update=settings.clocks | paced)
        for runner in self.tables.values():
            runner.timer.changed()

    def next_table_number(self) -> int:
        self._last_table += 1
        return self._last_table

    def table_of(self, member: str) -> Runner | None:
        """Where a member sits. A member sits at one table at a time."""
        runner = self._seats.get(member)
        if runner and not runner.table.seat(member):
            del self._seats[member]
            return None
        return runner

    def changed(self, runner: Runner) -> None:
        if runner.table.phase == "closed":
            self.tables.pop(runner.sitting.number, None)
            self._seats = {member: at for member, at in self._seats.items() if at is not runner}
        else:
            self.tables[runner.sitting.number] = runner
            self._seats.update(dict.fromkeys(runner.table.members, runner))

    async def greet(self, member: Member) -> Visitor:
        """Being in the chat is being a member, so a command enrols one who is new, or has come back."""
        visitor = self.visitors.get(member.id)
        if visitor is None or (visitor.name, visitor.tier) != (member.name, member.tier):
            stored = await self._enrol(member)
            visitor = Visitor(stored.id, stored.name, stored.tier, stored.seed, stored.standing)
            self.visitors[member.id] = visitor
        visitor.seen_at = self.house.now()
        return visitor

    async def post(self, posts: Sequence[Post], *also: Job[object]) -> None:
        """Stores posts, in one transaction with `also`, and sends them."""

        async def store(connection: AsyncConnection) -> None:
            for job in (*also, delivery.storing(self.id, posts)):
                await job(connection)

        await self.house.database.write(store)
        self.house.delivery.send(posts)

    async def show_again(self, table: int) -> None:
        """For when the chat has lost sight of a turn. Its clocks stop, and start anew when it has arrived."""
        if runner := self.tables.get(table):
            with contextlib.suppress(Refusal):  # it closed in the same instant
                await runner.change(lambda now: replace(now, shown=False) if now.table.game else now)
            runner.timer.restart()

    def addressed(self, post: Post, table: int) -> Post:
        """To that table as it is now, or to the lobby if it has closed."""
        runner = self.tables.get(table)
        return (
            replace(post, to="table", table=runner.view) if runner else replace(post, to="lobby", table=None)
        )

    async def _enrol(self, member: Member) -> StoredMember:
        database, seed = self.house.database, secrets.token_hex(8)
        known = await database.read(lambda connection: members.get(connection, self.id, member.id))
        if (
            known
            and known.seed
            and known.standing.status != "left"
            and (known.name, known.tier) == (member.name, member.tier)
        ):
            return known
        return await database.write(
            lambda connection: members.enrol(connection, self.id, member.id, member.name, member.tier, seed)
        )
