"""What each room and thread is to the club, as the service's stored notes have it."""

import asyncio
from collections import defaultdict
from typing import NamedTuple

from bot.chat.clubs import Clubs
from bot.chat.notes import TableKey
from bot.chat.requests import DEFAULT_TIER, Member
from bot.services.matrix.account import Account
from bot.services.matrix.homeserver import Json
from bot.services.matrix.rooms import Room
from engine.refusal import Refusal

Table = TableKey


class Mute(NamedTuple):
    until: float
    level: int
    level_before: int | None


class Places:
    def __init__(self, account: Account, clubs: Clubs) -> None:
        self.account, self.clubs = account, clubs
        self.club_rooms: dict[str, str] = {}  # the configured address of each club's room, by id
        self.shared_moderators_room = ""
        notes = clubs.notes
        self.roots = notes.places(str)  # the event that each table's thread hangs from
        self.threads = {root: table for table, root in self.roots.items()}
        self.teams = notes.of("team", str, tuple[str, int])  # by room
        self.directs = notes.of("direct", str, str)  # the member, by room
        self.unused = notes.of("unused", str, float)  # since when, by room
        self.edits = notes.of("edit", str, tuple[str, Json, str])  # club, content and key, by the card's id
        self.mutes = notes.of("muted", tuple[str, str], Mute)  # by club and member
        self.cursor = notes.of("cursor", str, str)
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def resolve(self) -> None:
        config = self.account.config
        try:
            self.club_rooms = {await self.account.resolve(address): address for address in config.rooms}
            self.shared_moderators_room = await self.account.resolve(config.moderators_room or "")
        except Refusal as refusal:
            raise Refusal(f"{refusal} Check matrix.rooms and matrix.moderators_room.") from None

    def begins(self, room: str) -> str | None:
        """The bot hears a direct chat from its invitation, its other rooms from joining, and nothing else."""
        return "invite" if room in self.directs else "join" if self.clubs_of(room) else None

    def clubs_of(self, room: str) -> list[str]:
        """The clubs that a command in this room may be meant for."""
        if room in self.club_rooms:
            return [room]
        if room in self.teams:
            return [club for club in self.club_rooms if club == self.teams[room][0]]
        return [
            club for club in self.club_rooms if self.is_direct(room) or self.moderators_room(club) == room
        ]

    def member(self, club: str, user: str) -> Member:
        room = self.account.rooms[club]
        tiers = {int(level): tier for level, tier in self.clubs.settings(club).tiers.items()}
        reached = [level for level in tiers if level <= room.power(user)]
        tier = tiers[max(reached)] if reached else DEFAULT_TIER
        return Member(user, room.name_of(user), room.moderates(user), tier)

    def thread(self, club: str, number: int) -> str:
        return self.roots.get((club, number), "")

    async def set_thread(self, club: str, number: int, root: str | None) -> None:
        self.threads.pop(self.thread(club, number), None)
        if root:
            self.threads[root] = (club, number)
            await self.roots.put((club, number), root)
        else:
            await self.roots.remove((club, number))

    def team_room(self, table: Table) -> Room | None:
        joined = self.account.rooms.joined
        return next((joined[id] for id, its in self.teams.items() if its == table and id in joined), None)

    def moderators_room(self, club: str) -> str:
        return self.clubs.settings(club).moderators_channel or self.shared_moderators_room

    def unfit(self, club: str, id: str) -> str:
        """Why the club's reports and lists cannot be shown in a room, if they cannot."""
        room, own = self.account.rooms.joined.get(id), self.account.rooms[club]
        if room is None:
            return "the bot is not in it"
        if id in self.club_rooms or id in self.teams or not room.is_private:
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
            await self.directs.put(made, user)
            await self.account.rooms.until(lambda: self.is_direct(made))
            return made

    async def forget(self, room: str) -> None:
        for noted in (self.teams, self.directs, self.unused):
            await noted.remove(room)
