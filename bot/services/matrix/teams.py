"""A table's team room. The table waits for the box to be out, but never long for a room or an invite."""

import asyncio
import contextlib
import logging
from functools import partial

from bot.chat.posts import Post
from bot.chat.view import TableView
from bot.runtime.tasks import Tasks
from bot.services.matrix.homeserver import Denied, Unreachable, path
from bot.services.matrix.pace import ONE_WAIT
from bot.services.matrix.places import Places, Table
from bot.services.matrix.rooms import Room
from bot.services.matrix.speaking import show

log = logging.getLogger(__name__)

_MOST_HELD = 10


class Teams:
    def __init__(self, places: Places, tasks: Tasks) -> None:
        self._places, self._account, self._tasks = places, places.account, tasks
        self._filling: dict[Table, asyncio.Event] = {}  # set once the table need not wait for it
        self._wanted: dict[Table, set[str]] = {}  # who is still to be invited
        self._held: dict[Table, list[Post]] = {}  # said before there was a room

    async def gather(self, club: str, view: TableView) -> None:
        await self._room(club, view)
        with contextlib.suppress(TimeoutError):
            await asyncio.wait_for(self._start_filling(club, view).wait(), ONE_WAIT)

    def resume(self) -> None:
        """Takes up the rooms and invites that a rate limit was still holding back at the last stop."""
        for club in self._places.club_rooms:
            for view in self._places.clubs.tables(club):
                if len(view.order) > 2:
                    self._start_filling(club, view)

    async def tell(self, post: Post) -> Room | None:
        """Returns the room that it was shown in. While there is none, the post is held for it."""
        assert post.table is not None
        table = (post.club, post.table.number)
        if room := await self._room(post.club, post.table):
            await show(self._places, post, room.id, {})
        elif table in self._filling:
            self._held[table] = [*self._held.get(table, ()), post][-_MOST_HELD:]
        return room

    async def put_out_box(self, club: str, view: TableView) -> None:
        """Before a game is announced, and so before its opening roll exists."""
        if room := self._places.team_room((club, view.number)):
            await self._put_out(room, room.members.keys() & view.order[:1])

    async def _room(self, club: str, view: TableView) -> Room | None:
        """The team's room, if there is one yet, once nobody but `view.team` is in it."""
        if room := self._places.team_room((club, view.number)):
            await self._put_out(room, room.members.keys() - {self._account.user, *view.team})
        return room

    async def _put_out(self, room: Room, users: set[str]) -> None:
        for user in users:
            try:
                await self._account.remove(room.id, "kick", user, "Not in this game's team")
            except Denied as denied:  # they have just left by themselves, or else the wait fails
                log.info("%s was not put out of %s: %s", user, room.id, denied)
        # Only once a sync shows it does the room's key change.
        await self._account.rooms.until(lambda: not users & room.members.keys())

    def _start_filling(self, club: str, view: TableView) -> asyncio.Event:
        table = (club, view.number)
        self._wanted[table] = set(view.team)
        if table not in self._filling:
            self._filling[table] = asyncio.Event()
            self._tasks.start(self._fill(table, view.label))
        return self._filling[table]

    async def _fill(self, table: Table, label: str) -> None:
        waits = self._account.retry.waits()
        try:
            while self._wanted[table] and self._places.clubs.table(*table):
                try:
                    if room := self._places.team_room(table):
                        await self._tell_held(table)
                        await self._invite(table, room)
                    else:
                        await self._create(table, label)
                except Unreachable as trouble:
                    log.info("The team room of table %s in %s has to wait: %s", table[1], table[0], trouble)
                    self._filling[table].set()
                    await asyncio.sleep(next(waits))
        except Denied as denied:
            log.warning("Table %s in %s has no team room: %s", table[1], table[0], denied)
        finally:
            self._filling.pop(table).set()
            self._held.pop(table, None)
            del self._wanted[table]

    async def _tell_held(self, table: Table) -> None:
        while held := self._held.get(table):
            view = self._places.clubs.table(*table)
            if view and held[0].table and held[0].table.game == view.game:
                await self.tell(held[0])
            del held[0]

    async def _create(self, table: Table, label: str) -> None:
        topic = f"The team's chat in {self._account.rooms[table[0]].address}. The box cannot read it."
        create = partial(self._account.create, table[0], name=f"{label} · team", topic=topic)
        invited = [user for user in self._wanted[table] if self._is_of_team(table, user)]
        try:
            id = await create(invited)  # invites made with the room count against no limit
        except Denied:  # perhaps for one member's sake
            id, invited = await create([]), []
        await self._places.teams.put(id, table)
        rooms = self._account.rooms
        await rooms.until(lambda: id in rooms.joined)
        await rooms.until(lambda: rooms[id].members.keys() >= {*invited})
        await self._put_out(rooms[id], {user for user in invited if not self._is_of_team(table, user)})

    async def _invite(self, table: Table, room: Room) -> None:
        """One member's exhausted invites do not hold back another's."""
        held: Unreachable | None = None
        for user in sorted(self._wanted[table]):
            try:
                if user not in room.members and self._is_of_team(table, user):
                    await self._invite_one(table, room, user)
            except Unreachable as trouble:
                held = trouble
                continue
            except Denied as denied:
                log.info("%s cannot be invited to %s: %s", user, room.id, denied)
            self._wanted[table].discard(user)
        if held:
            raise held

    async def _invite_one(self, table: Table, room: Room, user: str) -> None:
        account = self._account

        async def invite() -> None:
            if self._is_of_team(table, user):  # they may have become the box during the wait
                await account.server.post(path("rooms", room.id, "invite"), {"user_id": user})

        await account.pace.send(invite, ONE_WAIT)
        await account.rooms.until(lambda: user in room.members or not self._is_of_team(table, user))
        if not self._is_of_team(table, user):
            await self._put_out(room, {user})

    def _is_of_team(self, table: Table, user: str) -> bool:
        view = self._places.clubs.table(*table)
        return view is not None and user in view.next_team
