"""A table's team room. The table waits for the box to be out of it, and for nothing else for long."""

import asyncio
import contextlib
import logging
from collections import deque
from dataclasses import dataclass, field

from bot.chat.message import Line, Span, line, listed, prose, strong
from bot.chat.notes import TableKey
from bot.chat.posts import Post
from bot.chat.service import Hindered
from bot.chat.view import TableView
from bot.runtime.tasks import Tasks
from bot.services.matrix.client.homeserver import Denied, Trouble, Unreachable
from bot.services.matrix.client.rooms import Room
from bot.services.matrix.outbound.messages import Messages, relation
from bot.services.matrix.places import Places

log = logging.getLogger(__name__)

_MOST_HELD = 30
_INSTEAD = "Use `/suggest` and `/suggestions` in a direct chat with me."


@dataclass
class _Owed:
    """What is still to be done for one table's team."""

    invites: set[str] = field(default_factory=set)
    posts: deque[Post] = field(default_factory=lambda: deque(maxlen=_MOST_HELD))
    tried: asyncio.Event = field(default_factory=asyncio.Event)  # the table need not wait any longer


class Teams:
    def __init__(self, places: Places, messages: Messages, tasks: Tasks) -> None:
        self._places, self._account, self._messages, self._tasks = places, places.account, messages, tasks
        self._owed: dict[TableKey, _Owed] = {}

    def resume(self) -> None:
        """Takes up the rooms and invites that were still held back at the last stop."""
        for club in self._places.addresses:
            for view in self._places.clubs.tables(club):
                if len(view.team) > 1:
                    self._owe((club, view.number)).invites.update(view.team)

    async def tell(self, post: Post) -> None:
        places, view = self._places, post.table
        assert view is not None
        table = (post.club, view.number)
        if post.kind == "disband":
            if (room := places.team_room(table)) and self._account.rate_limit.spare:
                self._messages.remark(room.id, post.message.lines, post.key, {})
            return
        if len(view.team) > 1 or places.team_room(table):
            owed = self._owe(table)
            owed.invites.update(view.team if post.kind == "gather" else ())
            owed.posts.extend([post] if post.message.lines else [])
            with contextlib.suppress(TimeoutError):
                await asyncio.wait_for(owed.tried.wait(), self._account.server.patience / 6)
        # Whoever cannot read it there yet is told directly, if that needs no new room.
        room, is_held = places.team_room(table), table in self._owed and post in self._owed[table].posts
        for user in view.team if post.kind == "note" else ():
            if (is_held or not (room and user in room.members)) and (direct := places.direct_room(user)):
                with contextlib.suppress(Trouble):
                    await self._messages.show(post, direct)

    async def put_out_box(self, club: str, view: TableView) -> None:
        """Before a game is announced, and so before its opening roll exists."""
        if room := self._places.team_room((club, view.number)):
            try:
                await self._put_out(room, (room.members.keys() & view.order) - {*view.next_team})
            except Trouble as trouble:
                raise Hindered(
                    f"The box must leave the team's room: I cannot remove them ({trouble})."
                ) from None

    def _owe(self, table: TableKey) -> _Owed:
        if table not in self._owed:
            self._owed[table] = _Owed()
            self._tasks.start(self._keep_trying(table, self._owed[table]))
        return self._owed[table]

    async def _keep_trying(self, table: TableKey, owed: _Owed) -> None:
        waits = self._account.retry.waits()
        try:
            while view := self._places.clubs.table(*table):
                try:
                    await self._catch_up(table, view, owed)
                    if not (owed.invites or owed.posts):
                        break
                except Trouble as trouble:
                    if not owed.tried.is_set():
                        log.info(
                            "The team room of table %s in %s has to wait: %s", table[1], table[0], trouble
                        )
                        self._tell_table(table, view, prose(f"The team's room has to wait. {_INSTEAD}"))
                    owed.tried.set()
                    await asyncio.sleep(next(waits))
        finally:
            self._owed.pop(table).tried.set()

    async def _catch_up(self, table: TableKey, view: TableView, owed: _Owed) -> None:
        room = self._places.team_room(table) or await self._create(table, view)
        try:
            await self._invite(table, room, owed.invites)
        finally:  # one member's exhausted invites hold back nothing that the others can read
            await self._put_out(room, room.members.keys() - {self._account.user, *self._team(table)})
            while owed.posts:
                post, now = owed.posts[0], self._places.clubs.table(*table)
                if now and post.table and post.table.game == now.game:  # else its box may be in the room
                    await self._put_out(room, room.members.keys() - {self._account.user, *now.team})
                    await self._messages.show(post, room.id)
                with contextlib.suppress(ValueError):  # it has been pushed out
                    owed.posts.remove(post)

    async def _create(self, table: TableKey, view: TableView) -> Room:
        club, rooms = self._places.room(table[0]), self._account.rooms
        topic = f"The team's chat in {club.address}. The box cannot read it."
        id = await self._account.create(club, name=f"{view.label} · team", topic=topic)
        await self._places.teams.put(id, table)
        await rooms.until(lambda: id in rooms.joined)
        return rooms[id]

    async def _invite(self, table: TableKey, room: Room, wanted: set[str]) -> None:
        invited, refused, held = [], [], None
        for user in sorted(wanted):
            try:
                if user not in room.members and user in self._team(table):
                    await self._account.invite(room.id, user)
                    invited.append(user)
            except Unreachable as trouble:
                held = trouble
                continue
            except Denied as denied:
                log.info("%s cannot be invited to %s: %s", user, room.id, denied)
                refused.append(user)
            wanted.discard(user)
        await self._account.rooms.until(lambda: room.members.keys() >= {*invited})
        self._point_to(table, room, invited, refused)
        if held:
            raise held

    def _point_to(self, table: TableKey, room: Room, invited: list[str], refused: list[str]) -> None:
        """An invite is easily missed."""
        if view := self._places.clubs.table(*table):
            link = Span("the team's room", "link", self._places.link(room.id))
            for users, words in (
                (invited, line(": accept my invite to ", link, ".")),
                (refused, prose(f": I cannot invite you to the team's room. {_INSTEAD}")),
            ):
                if names := [strong(view.members[user]) for user in users if user in view.members]:
                    self._tell_table(table, view, line(listed(names), words))

    def _tell_table(self, table: TableKey, view: TableView, words: Line) -> None:
        """The key is such that one game hears each thing once."""
        places, key = self._places, f"{view.number} {view.game} {words}"
        self._messages.remark(places.latest(table[0]), [words], key, relation(places.thread(*table)))

    async def _put_out(self, room: Room, users: set[str]) -> None:
        for user in users:
            await self._account.remove(room.id, "kick", user, "Not in this game's team")
        # Only once a sync shows it does the room's key change.
        await self._account.rooms.until(lambda: not users & room.members.keys())

    def _team(self, table: TableKey) -> tuple[str, ...]:
        view = self._places.clubs.table(*table)
        return view.next_team if view else ()
