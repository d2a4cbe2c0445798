"""What each room and thread is to the club, as the service's stored notes have it."""

import asyncio
from collections import defaultdict
from typing import TYPE_CHECKING

from bot.chat import DEFAULT_TIER, Member
from bot.services.matrix.account import Account
from bot.services.matrix.rooms import Room
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.desk import Desk

Table = tuple[str, int]  # a club, and a table's number there


class Places:
    def __init__(self, account: Account, desk: "Desk") -> None:
        self.account, self.desk = account, desk
        self.clubs: dict[str, str] = {}  # the configured address of each club's room, by id
        self.shared_moderators_room = ""
        self.threads = {root: _table(table) for table, root in self.noted("thread").items()}
        self.teams = {room: _table(table) for room, table in self.noted("team").items()}
        self.directs = self.noted("direct")  # the member, by room
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def resolve(self) -> None:
        config = self.account.config
        try:
            self.clubs = {await self.account.resolve(address): address for address in config.rooms}
            self.shared_moderators_room = await self.account.resolve(config.moderators_room or "")
        except Refusal as refusal:
            raise Refusal(f"{refusal} Check matrix.rooms and matrix.moderators_room.") from None

    def noted(self, kind: str) -> dict[str, str]:
        """The notes of one kind, by the rest of their keys."""
        start = f"{kind} "
        return {
            key.removeprefix(start): note for key, note in self.desk.notes.items() if key.startswith(start)
        }

    def begins(self, room: str) -> str | None:
        """The bot hears a direct chat from its invitation, its other rooms from joining, and nothing else."""
        return "invite" if room in self.directs else "join" if self.clubs_of(room) else None

    def clubs_of(self, room: str) -> list[str]:
        """The clubs that a command in this room may be meant for."""
        if room in self.clubs:
            return [room]
        if room in self.teams:
            return [club for club in self.clubs if club == self.teams[room][0]]
        return [club for club in self.clubs if self.is_direct(room) or self.moderators_room(club) == room]

    def member(self, club: str, user: str) -> Member:
        room = self.account.rooms[club]
        tiers = {int(level): tier for level, tier in self.desk.settings(club).tiers.items()}
        reached = [level for level in tiers if level <= room.power(user)]
        tier = tiers[max(reached)] if reached else DEFAULT_TIER
        return Member(user, room.name_of(user), room.moderates(user), tier)

    def thread(self, club: str, number: int) -> str:
        return self.desk.notes.get(f"thread {club} {number}", "")

    async def set_thread(self, club: str, number: int, root: str | None) -> None:
        self.threads.pop(self.thread(club, number), None)
        if root:
            self.threads[root] = (club, number)
        await self.desk.note(f"thread {club} {number}", root)

    def team_room(self, table: Table) -> Room | None:
        joined = self.account.rooms.joined
        return next((joined[id] for id, its in self.teams.items() if its == table and id in joined), None)

    async def add_team_room(self, room: str, table: Table) -> None:
        self.teams[room] = table
        await self.desk.note(f"team {room}", "{} {}".format(*table))

    def moderators_room(self, club: str) -> str:
        return self.desk.settings(club).moderators_channel or self.shared_moderators_room

    def unfit(self, club: str, id: str) -> str:
        """Why the club's reports and lists cannot be shown in a room, if they cannot."""
        room, own = self.account.rooms.joined.get(id), self.account.rooms[club]
        if room is None:
            return "the bot is not in it"
        if id in self.clubs or id in self.teams or not room.is_private:
            return "it is not a private room of its own"
        others = [user for user in room.members if user != self.account.user]
        if outsiders := [user for user in others if not own.moderates(user)]:
            return f"{outsiders[0]} can read it, and is no moderator of {own.address}"
        return "" if others else "no moderator is in it"

    def is_direct(self, id: str) -> bool:
        """It stops being one when its member leaves, or lets anybody else in."""
        room = self.account.rooms.joined.get(id)
        return bool(
            room and room.is_private and room.members.keys() == {self.account.user, self.directs.get(id)}
        )

    def direct_room(self, user: str) -> str | None:
        rooms = [id for id, member in self.directs.items() if member == user and self.is_direct(id)]
        return max(reversed(rooms), key=lambda id: self.account.rooms[id].has_joined(user), default=None)

    async def open_direct(self, club: str, user: str) -> str:
        async with self._opening[user]:
            if room := self.direct_room(user):
                return room
            made = await self.account.create(club, [user], is_direct=True)
            await self.add_direct(made, user)
            await self.account.rooms.until(lambda: self.is_direct(made))
            return made

    async def add_direct(self, room: str, user: str) -> None:
        self.directs[room] = user
        await self.desk.note(f"direct {room}", user)

    async def forget(self, room: str) -> None:
        for kind in ("team", "direct", "unused"):
            await self.desk.note(f"{kind} {room}", None)
        self.teams.pop(room, None)
        self.directs.pop(room, None)


def _table(note: str) -> Table:
    club, _, number = note.rpartition(" ")
    return club, int(number)
