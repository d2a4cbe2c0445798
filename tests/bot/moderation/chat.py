"""A console club whose chat also has messages to link to, sanctions, a second club and a clock to set."""

import asyncio

from sqlalchemy import func, select

from bot.chat.requests import Member, Quoted, Request
from bot.commands import split
from bot.services.terminal.console import Console
from engine.refusal import Refusal
from storage import schema
from tests.club import ConsoleClub, config_for


class Chat(Console):
    def __init__(self, *args):
        super().__init__(*args)
        self.messages, self.sanctions, self.untouchable = {}, [], set()

    def write(self, author, text, number=1, *, moderator=False):
        """Writes or edits a message, and returns its link."""
        link = f"https://chat.example/{number}"
        self.messages[link] = Quoted(
            str(number), link, Member(author, author.title(), moderator), text, 86_400
        )
        return link

    async def fetch(self, club, link, reader):
        if link not in self.messages:
            raise Refusal("There is no such message.")
        return self.messages[link]

    async def sanction(self, club, moderator, sanction):
        await asyncio.sleep(0)  # a round trip, in which another moderator may act
        if sanction.member in self.untouchable:
            raise Refusal("They outrank you.")
        self.sanctions.append((moderator.id, sanction))


class ModeratedClub(ConsoleClub):
    async def ask(self, member, text, club=ConsoleClub.club, **more):
        """For a member whose id is not their name, or another club. Returns the reply."""
        command, typed = split(text)
        reply = await self.app.inbox.request(
            Request(club=club, member=member, command=command, typed=typed, **more)
        )
        await self.app.inbox.settled()
        return reply

    def told(self, to):
        return [output["text"] for output in self.output if output.get("to") == to]

    async def meet(self, *names):
        for name in names:
            await self.do(name, "/seed")

    async def lose(self, loser, number=1):
        """Ends the live game of two by a resignation of one point, and returns its id."""
        table = self.table(number)
        await self.do(loser, "/resign single")
        if self.table(number).game == table.game:  # a point that ends a match needs no accepting
            await self.do(next(player for player in table.order if player != loser), "/accept")
        return table.game

    async def rows(self, table):
        return await self.app.database.read(lambda c: c.scalar(select(func.count()).select_from(table)))

    async def measured(self, left=0):
        self.app.measuring.wake()
        await self.app.measuring.idle()
        assert await self.rows(schema.measuring_jobs) == left
        await self.app.inbox.settled()

    async def dump(self):
        """Everything in the database, as text."""

        async def everything(connection):
            return str([(await connection.execute(select(t))).all() for t in schema.metadata.sorted_tables])

        return await self.app.database.read(everything)


def moderated_club(url, world=None, **sections):
    sections.setdefault("clocks", {"idle_seconds": 86_400})
    config = config_for("", storage={"url": url}, console={"moderators": ["mod", "deputy"]}, **sections)
    return ModeratedClub(config, Chat, world).running()
