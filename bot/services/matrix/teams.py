"""A table's team room. The table waits for the box to be out, but never long for a room or an invite."""

import asyncio
import contextlib
import logging
from functools import partial

from bot.services.matrix.homeserver import Denied, Limited, Unreachable, path
from bot.services.matrix.places import Places, Table
from bot.services.matrix.rooms import Room
from bot.tables.view import TableView
from bot.tasks import Tasks, backoff

log = logging.getLogger(__name__)

_PATIENCE = 6  # seconds; a little more than the default limit makes one event wait


class Teams:
    def __init__(self, places: Places, tasks: Tasks) -> None:
        self._places, self._account, self._tasks = places, places.account, tasks
        self._filling: dict[Table, asyncio.Event] = {}  # set when that work has ended
        self._wanted: dict[Table, set[str]] = {}  # who is still to be invited

    async def gather(self, club: str, view: TableView) -> None:
        table = (club, view.number)
        self._wanted[table] = set(view.team)
        await self.room(club, view)
        if table not in self._filling and view.team:
            self._filling[table] = asyncio.Event()
            self._tasks.start(self._fill(table, view.label))
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(self._filling[table].wait(), _PATIENCE)

    def resume(self) -> None:
        """Takes up the rooms and invites that a rate limit was still holding back at the last stop."""
        for club in self._places.clubs:
            for view in self._places.desk.tables(club):
                if len(view.order) > 2 and view.team:
                    self._wanted[club, view.number] = set(view.team)
                    self._filling[club, view.number] = asyncio.Event()
                    self._tasks.start(self._fill((club, view.number), view.label))

    async def room(self, club: str, view: TableView) -> Room | None:
        """The team's room, if there is one yet, once nobody but `view.team` is in it."""
        if room := self._places.team_room((club, view.number)):
            await self._put_out(room, room.members.keys() - {self._account.user, *view.team})
        return room

    async def put_out_box(self, club: str, view: TableView) -> None:
        """Before a game is announced, and so before its opening roll exists."""
        if room := self._places.team_room((club, view.number)):
            await self._put_out(room, room.members.keys() & view.order[:1])

    async def _put_out(self, room: Room, users: set[str]) -> None:
        for user in users:
            try:
                await self._account.remove(room.id, "kick", user, "Not in this game's team")
            except Denied as denied:  # they have just left by themselves, or else the wait fails
                log.info("%s was not put out of %s: %s", user, room.id, denied)
        # Only once a sync shows it does the room's key change.
        await self._account.rooms.until(lambda: not users & room.members.keys())

    async def _fill(self, table: Table, label: str) -> None:
        waits = backoff()
        try:
            while self._wanted[table] and self._places.desk.table(*table):
                try:
                    if room := self._places.team_room(table):
                        await self._invite(table, room)
                    else:
                        await self._create(table, label)
                except Unreachable as trouble:
                    log.info("The team room of table %s in %s has to wait: %s", table[1], table[0], trouble)
                    await asyncio.sleep(
                        min(trouble.seconds, 20) if isinstance(trouble, Limited) else next(waits)
                    )
        except Denied as denied:
            log.warning("Table %s in %s has no team room: %s", table[1], table[0], denied)
        finally:
            self._filling.pop(table).set()

    async def _create(self, table: Table, label: str) -> None:
        topic = f"The team's chat in {self._account.rooms[table[0]].address}. The box cannot read it."
        create = partial(self._account.create, table[0], name=f"{label} · team", topic=topic)
        invited = [user for user in self._wanted[table] if self._is_of_team(table, user)]
        try:
            id = await create(invited)  # invites made with the room count against no limit
        except Denied:  # perhaps for one member's sake
            id, invited = await create([]), []
        await self._places.add_team_room(id, table)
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

        await account.pace.send(invite, _PATIENCE)
        await account.rooms.until(lambda: user in room.members or not self._is_of_team(table, user))
        if not self._is_of_team(table, user):
            await self._put_out(room, {user})

    def _is_of_team(self, table: Table, user: str) -> bool:
        view = self._places.desk.table(*table)
        return view is not None and user in view.members and user in view.order[1:]
