"""Following the rooms: each event once and in order, with no gap, across restarts of either side."""

import heapq
import json
import logging
import uuid
from collections.abc import Callable

from bot.services.matrix.account import Account
from bot.services.matrix.events import Event, part
from bot.services.matrix.homeserver import Denied, Json, path

log = logging.getLogger(__name__)

_PAGE = 50
_KEY_WAIT = 300  # seconds that an event waits for its key
_MOST_WAITING = 1000


class Timeline:
    def __init__(self, account: Account, begins: Callable[[str], str | None]) -> None:
        """`begins` names the bot's membership from which a room's events count, or None if none do."""
        self.cursor = ""
        self._account, self._begins = account, begins
        self._keyless: list[tuple[float, Event]] = []
        self._filter = _filter(_PAGE)

    async def start(self, cursor: str | None) -> None:
        """Learns how the rooms stand. With no stored cursor, all that was said until now is left alone."""
        sync = await snapshot(self._account)
        if not cursor:
            self._account.encryption.learn(sync)
        self.cursor = cursor or sync["next_batch"]

    async def more(self, seconds: int) -> list[Event]:
        """The next events, decrypted. If it raises, they are still to come."""
        account, sync = self._account, await self._sync(self._filter, seconds)
        now = self._account.time.steady()
        rooms = [await self._events(id, news, now) for id, news in part(sync, "rooms", "join").items()]
        account.rooms.learn(sync)
        account.encryption.learn(sync)
        self.cursor = sync["next_batch"]

        waiting = [(now, event) for event in heapq.merge(*rooms, key=lambda event: event.sent_at)]
        if part(sync, "to_device").get("events"):
            waiting, self._keyless = self._keyless + waiting, []
        events = []
        for since, event in waiting:
            if opened := account.encryption.opened(event):
                events.append(opened)
            elif since > now - _KEY_WAIT:
                self._keyless.append((since, event))
            else:
                log.warning("No key came for a message of %s in %s", event.sender, event.room)
        del self._keyless[:-_MOST_WAITING]
        return events

    def forget_cache(self) -> None:
        """After a break: the answer to the last sync may be cached, and so leave out what came since."""
        self._filter = _filter(_PAGE)

    async def is_behind(self) -> bool:
        """Whether the homeserver has events that `more` has not returned."""
        return bool(part(await self._sync(_filter(1), 0), "rooms", "join"))

    async def _sync(self, filter: str, seconds: int) -> Json:
        return await self._account.server.get(
            path("sync", since=self.cursor, timeout=1000 * seconds, filter=filter)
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
            except Denied:  # the bot has been removed since
                break
            events[:0] = [
                Event.of(room, source, self._account.time.steady()) for source in reversed(page["chunk"])
            ]
            earlier = page.get("end")
        start = max((n for n, event in enumerate(events) if is_first(event)), default=0)
        return [event for event in events[start:] if event.sender != me or event.change]


async def snapshot(account: Account) -> Json:
    """Learns the rooms' whole state and the open invites. It takes nothing from a running bot."""
    sync = await account.server.get(path("sync", filter=_filter(1)))
    account.rooms.learn(sync)
    return sync


def _filter(events: int) -> str:
    """Each is unlike any before it, because Synapse answers a repeated sync from a cache for two minutes."""
    nothing = {"not_types": ["*"]}
    timeline = {"limit": events, "not_types": [f"chouette.{uuid.uuid4().hex}"]}
    room = {"timeline": timeline, "ephemeral": nothing, "account_data": nothing}
    return json.dumps({"presence": nothing, "account_data": nothing, "room": room}, separators=(",", ":"))
