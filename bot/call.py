"""What a command's handler is given: one request, in one club."""

import re
from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, TypeVar

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat import Post, Request
from bot.club import Club, Visitor
from bot.limits import Cost
from bot.message import one_line
from bot.tables.runner import Runner, Step
from engine.refusal import Refusal
from engine.table import Table
from storage import games, members, outbox
from storage.database import Job
from storage.games import StoredGame
from storage.members import StoredMember

if TYPE_CHECKING:
    from bot.commands import Command

T = TypeVar("T")


class Call:
    """`change`, `play`, `write` and `post` store the request's id with its effect, so it happens once."""

    def __init__(self, club: Club, request: Request, visitor: Visitor) -> None:
        self.club, self.request, self.visitor = club, request, visitor
        self.house, self.member = club.house, request.member
        service, now = self.house.service.name, self.house.now()
        self.claims: list[Job[object]] = []  # empty once the id is stored
        if request.id:
            self.claims.append(lambda connection: outbox.claim(connection, service, request.id, now))

    def check_allowed(self, command: "Command") -> None:
        if command.group == "moderators" and not self.member.moderator:
            raise Refusal("That is for this club's moderators.")
        if command.discreet and self.request.overheard:
            raise Refusal(
                f"Everybody can read this. Send `/{command.name}` in the team's chat, or to me alone."
            )

    def spend(self, cost: Cost) -> None:
        """Refuses a member who has used up their allowance."""
        if self.house.service.remote:
            self.club.allowances.spend(self.member.id, cost, self.request.sent_at or self.house.now())

    async def show_presence(self) -> None:
        """Any command keeps a table from closing, and gives back the clocks of one who had walked away."""
        if runner := self.club.table_of(self.member.id):
            runner.timer.clocks.stir()
            self.house.delivery.nudge(self.club.key, runner.sitting.number)
            if (seat := runner.table.seat(self.member.id)) and seat.away:
                await runner.play(lambda table: table.with_seat(self.member.id, away=False))

    async def change(self, runner: Runner, step: Step, *also: Job[object]) -> None:
        await runner.change(step, *self.claims, *also)
        self.claims = []

    async def play(self, runner: Runner, step: Callable[[Table], Table], *also: Job[object]) -> None:
        await self.change(runner, lambda sitting: sitting.at(step(sitting.table)), *also)

    async def read(self, job: Job[T]) -> T:
        return await self.house.database.read(job)

    async def write(self, job: Job[T]) -> T:
        async def claimed(connection: AsyncConnection) -> T:
            for claim in self.claims:
                await claim(connection)
            return await job(connection)

        result = await self.house.database.write(claimed)
        self.claims = []
        return result

    async def post(self, posts: Sequence[Post], *also: Job[object]) -> None:
        await self.club.post(posts, *self.claims, *also)
        self.claims = []

    def own_table(self) -> Runner:
        """The table that a player's command means: theirs, and never another than the one in view."""
        runner, in_view = self.club.table_of(self.member.id), self.request.table
        if runner is None:
            raise Refusal("You are not sitting at a table. `/sit` joins one.")
        if in_view not in (None, runner.sitting.number):
            raise Refusal(f"This is table {in_view}, and you are sitting at table {runner.sitting.number}.")
        return runner

    def watched_table(self, number: int | None = None) -> Runner:
        """The table that anybody's command means: the one named, in view, their own, or the only one."""
        tables = self.club.tables
        if number := number or self.request.table:
            if number not in tables:
                raise Refusal(f"There is no open table {number}. `/tables` lists those that are.")
            return tables[number]
        if runner := self.club.table_of(self.member.id):
            return runner
        if len(tables) != 1:
            raise Refusal(
                "Say which table: `/tables` lists them." if tables else "No table is open. `/sit` opens one."
            )
        return next(iter(tables.values()))

    async def find_member(self, text: str | None) -> StoredMember:
        """By id or by name; with neither, the asker."""
        club, text = self.club.id, text or self.member.id
        if found := await self.read(lambda connection: members.get(connection, club, text)):
            return found
        called = await self.read(lambda connection: members.called(connection, club, text.removeprefix("@")))
        if len(called) > 1:
            raise Refusal("Several members have that name. Mention the one you mean.")
        if not called:
            raise Refusal(f"The club has not met {one_line(text, 40)}.")
        return called[0]

    async def finished_game(self, id: str | None) -> StoredGame:
        """From any club. With no id, the asker's last game here, or else the club's."""
        if id is None:
            club, member = self.club.id, self.visitor.id
            latest = await self.read(lambda connection: games.latest(connection, club, member, 1))
            latest = latest or await self.read(lambda connection: games.latest(connection, club, None, 1))
            if not latest:
                raise Refusal("No game has ended here yet.")
            return latest[0]
        wanted = game_id(id)
        if found := await self.read(lambda connection: games.get(connection, wanted)):
            return found
        if await self.read(lambda connection: games.is_reserved(connection, wanted)):
            raise Refusal(
                f"Game {wanted} has not ended. Its seed is still hidden, unless its table has closed."
            )
        raise Refusal(f"There is no game {one_line(wanted, 20)}. `/games` lists the latest.")


def game_id(text: str) -> str:
    """An id as it is pasted: in any case, and perhaps with the punctuation around it."""
    return re.sub(r"^\W+|\W+$", "", text[:100]).upper()
