"""Following the rooms: each event once and in order, with no gap, across restarts of either side."""

import heapq
import logging
from collections.abc import Callable
from typing import NamedTuple

from bot.services.matrix.client.account import Account, sync_filter
from bot.services.matrix.client.events import Event, part
from bot.services.matrix.client.homeserver import Denied, Json, path

log = logging.getLogger(__name__)

_PAGE = 50
_KEY_WAIT = 300  # seconds that an event waits for its key
_MOST_WAITING = 1000


class _Waiting(NamedTuple):
    event: Event
    since: float
    cursor: str  # the one before it


class Timeline:
    def __init__(
        self, account: Account, begins: Callable[[str], str | None], missed: Callable[[str], None]
    ) -> None:
        """`begins` names the bot's membership from which a room's events count, or None if none do.

        `missed` hears of a room whose events the homeserver would not all hand over.
        """
        self.cursor = ""
        self._account, self._begins, self._missed = account, begins, missed
        self._keyless: list[_Waiting] = []
        self._filter = sync_filter(_PAGE)

    @property
    def bookmark(self) -> str:
        """Where to go on from after a restart: before any event that still waits for its key."""
        return self._keyless[0].cursor if self._keyless else self.cursor

    async def start(self, cursor: str | None) -> None:
        """Learns how the rooms stand. With no stored cursor, all that was said until now is left alone."""
        sync = await self._account.snapshot()
        if not cursor:
            self._account.encryption.learn(sync)
        self.cursor = cursor or sync["next_batch"]

    async def more(self, seconds: float) -> list[Event]:
        """The next events. One whose key never came is still sealed. If it raises, they are still to come."""
        account, sync = self._account, await self._sync(self._filter, seconds)
        now = self._account.time.steady()
        account.rooms.learn(sync)
        rooms = [await self._events(id, news, now) for id, news in part(sync, "rooms", "join").items()]
        account.encryption.learn(sync)
        account.room_keys.learn(sync)
        new = [_Waiting(event, now, self.cursor) for event in heapq.merge(*rooms, key=lambda e: e.sent_at)]
        self.cursor = sync["next_batch"]

        keys_came = bool(part(sync, "to_device").get("events"))
        events, waiting, self._keyless = [], self._keyless + new, []
        for each in waiting:
            if (keys_came or each.since == now) and (opened := account.encryption.opened(each.event)):
                events.append(opened)
            elif each.since > now - _KEY_WAIT:
                self._keyless.append(each)
            else:
                log.warning("No key came for a message of %s in %s", each.event.sender, each.event.room)
                events.append(each.event)
        del self._keyless[:-_MOST_WAITING]
        return events

    def forget_cache(self) -> None:
        """After a break: the answer to the last sync may be cached, and so leave out what came since."""
        self._filter = sync_filter(_PAGE)

    async def is_behind(self) -> bool:
        """Whether the homeserver has events that `more` has not returned."""
        return bool(part(await self._sync(sync_filter(1), 0), "rooms", "join"))

    async def _sync(self, filter: str, seconds: float) -> Json:
        return await self._account.server.get(
            path("sync", since=self.cursor, timeout=int(1000 * seconds), filter=filter)
        )

    async def _events(self, room: str, news: Json, now: float) -> list[Event]:
        """Others' events since the cursor, and the bot's changes to others' membership."""
        me, begins, timeline = self._account.user, self._begins(room), part(news, "timeline")
        if begins is None:
            return []

        def is_first(event: Event) -> bool:
            return event.change is not None and event.change[::2] == (me, begins)

        events = [Event.of(room, source, now) for source in timeline.get("events", ())]
        # A direct chat's first words come before the bot has joined it, and so may be behind the cursor.
        joins = any(event.change and event.change[::2] == (me, "join") for event in events)
        earlier = timeline.get("prev_batch") if timeline.get("limited") else None
        while earlier and not any(map(is_first, events)):
            stop = None if joins else self.cursor
            where = path("rooms", room, "messages", dir="b", to=stop, limit=2 * _PAGE, **{"from": earlier})
            try:
                page = await self._account.server.get(where)
            except Denied:  # the other rooms do not wait for this one
                self._missed(room)
                break
            events[:0] = [
                Event.of(room, source, self._account.time.steady()) for source in reversed(page["chunk"])
            ]
            earlier = page.get("end")
        start = max((n for n, event in enumerate(events) if is_first(event)), default=0)
        return [event for event in events[start:] if event.sender != me or event.change]
