"""The loop that hands members' commands to the clubs, and moves the stored cursor only past finished ones."""

import asyncio
import logging
from collections import defaultdict, deque
from collections.abc import Callable

from bot import commands
from bot.chat.requests import Request
from bot.runtime.tasks import Tasks
from bot.services.matrix.address import Address
from bot.services.matrix.events import Event
from bot.services.matrix.hearing import Hearing
from bot.services.matrix.homeserver import Denied, Trouble, Unreachable
from bot.services.matrix.places import Places
from bot.services.matrix.posting import Posting
from bot.services.matrix.sanctions import Sanctions
from bot.services.matrix.timeline import Timeline
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_POLL_SECONDS = 30
_LONGEST_RETRY = 5
_CHECK_SECONDS = 10


class Listener:
    def __init__(self, places: Places, posting: Posting, sanctions: Sanctions, tasks: Tasks) -> None:
        self.timeline = Timeline(places.account, places.begins)
        self.caught_up = False
        self._places, self._account, self._clubs = places, places.account, places.clubs
        self._hearing, self._posting, self._sanctions, self._tasks = (
            Hearing(places),
            posting,
            sanctions,
            tasks,
        )
        self._lanes: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        self._batches: deque[tuple[str, set[str]]] = deque()  # a cursor, and the unfinished events before it

    async def run(self, synced: Callable[[], None]) -> None:
        waits = self._account.retry.waits(_LONGEST_RETRY)
        while True:
            try:
                events = await self.timeline.more(_POLL_SECONDS if self.caught_up else 0)
            except Trouble as trouble:
                if isinstance(trouble, Denied) and trouble.status == 401:
                    raise Refusal(f"The homeserver has logged the bot out ({trouble}).") from None
                if self.caught_up:
                    log.warning("The homeserver cannot be reached, and the clocks wait: %s", trouble)
                self.caught_up = False
                self._clubs.disconnected()
                self.timeline.forget_cache()
                await asyncio.sleep(next(waits))
                continue
            unfinished = {event.id for event in events}
            self._batches.append((self.timeline.cursor, unfinished))
            for event in events:
                # In a backlog, what was said in different rooms has to keep its order too.
                lane = self._lanes[event.room if self.caught_up else ""]
                self._tasks.start(self._handle(event, lane, unfinished))
            synced()
            if not self.caught_up:
                await self._drained()
                self.caught_up, waits = True, self._account.retry.waits(_LONGEST_RETRY)
                self._clubs.connected()
                log.info("Listening on Matrix as %s", self._account.user)

    async def is_listening(self) -> bool:
        """Asks the homeserver, and lets each command that it already holds be carried out first."""
        cursor = self.timeline.cursor
        try:
            async with asyncio.timeout(_CHECK_SECONDS):
                if self.caught_up and await self.timeline.is_behind():
                    await self._account.rooms.until(lambda: self.timeline.cursor != cursor)
                await self._drained()
        except (Trouble, TimeoutError):
            return False
        return self.caught_up

    async def store_cursor(self) -> None:
        """It may lag: the club carries out no event twice."""
        done = 0
        while done < len(self._batches) and not self._batches[done][1]:
            done += 1
        if done:
            await self._places.cursor.put("sync", self._batches[done - 1][0])
            for _ in range(done):
                self._batches.popleft()

    async def _drained(self) -> None:
        await asyncio.sleep(0)  # for tasks that have been started to join their lanes
        for lane in list(self._lanes.values()):
            async with lane:
                pass

    async def _handle(self, event: Event, lane: asyncio.Lock, unfinished: set[str]) -> None:
        try:
            async with lane:
                request = await self._read(event)
                if request and not _is_slow(request):
                    await self._hand_over(request)
            if request and _is_slow(request):
                await self._hand_over(request)
        except Exception:
            log.exception("The event %s in %s could not be dealt with", event.id, event.room)
        unfinished.discard(event.id)

    async def _read(self, event: Event) -> Request | None:
        """It waits for a homeserver that is down, but not for one that fails over this event alone."""
        waits, tries = self._account.retry.waits(_LONGEST_RETRY), 2
        while tries and event.room in self._account.rooms.joined:
            try:
                if "state_key" not in event.source:
                    return await self._hearing.request(event)
                if event.room in self._places.club_rooms:
                    await self._sanctions.notice(event)
                break
            except Unreachable as trouble:
                log.warning("The event %s in %s could not be read: %s", event.id, event.room, trouble)
                tries -= await self._account.answers()
                await asyncio.sleep(next(waits))
        return None

    async def _hand_over(self, request: Request) -> None:
        reply = await self._clubs.request(request)
        # An answer removes its own command. This is for a report in a flood, which gets none.
        if not (reply.ok or reply.message) and (address := Address.read(request.reply_to)).hushed:
            await self._posting.hush(address)


def _is_slow(request: Request) -> bool:
    """Real work, or a sanction that may wait for the rate limit."""
    command = commands.find(request.command)
    return command is not None and (command.slow or command.name == "resolve")
