"""What the bot does beside play: joining and leaving rooms, and the edits that could wait."""

import asyncio
import contextlib
import logging
from collections.abc import Awaitable, Callable

from bot.runtime.retry import Retry
from bot.services.matrix.events import part
from bot.services.matrix.homeserver import Denied, path
from bot.services.matrix.places import Places

log = logging.getLogger(__name__)

_KEPT_UNUSED = 7 * 86_400  # seconds in which a closed table's team chat can still be reported


async def repeat(
    chore: Callable[[], Awaitable[None]], pause: Callable[[], Awaitable[object]], retry: Retry
) -> None:
    """No chore's failure stops the bot, or another chore."""
    waits = retry.waits()
    while True:
        try:
            await chore()
        except Exception as error:
            log.warning("%s will be tried again: %r", chore.__name__.replace("_", " ").capitalize(), error)
            await asyncio.sleep(next(waits))
        else:
            waits = retry.waits()
            await pause()


class Chores:
    def __init__(self, places: Places) -> None:
        self._places, self._account, self._clubs = places, places.account, places.clubs

    async def join_own_rooms(self) -> None:
        account, places = self._account, self._places
        shared = {places.shared_moderators_room: account.config.moderators_room}
        for id, address in (shared | places.club_rooms).items():
            if address and id not in account.rooms.joined:
                try:
                    await account.join(address)
                except Denied as denied:
                    log.warning("The bot cannot join %s (%s). Invite %s to it", address, denied, account.user)

    async def accept_invites(self) -> None:
        """To its own rooms, and to members' direct chats. Any other invite is left unanswered."""
        account, places, rooms = self._account, self._places, self._account.rooms
        own = {*places.club_rooms, *map(places.moderators_room, places.club_rooms)}
        clubs = [rooms[club] for club in places.club_rooms if club in rooms.joined]
        for id, invite in list(rooms.invites.items()):
            if id not in own:
                by_member = any(club.has_joined(invite["sender"]) for club in clubs)
                if not (by_member and part(invite, "content").get("is_direct")):
                    continue
                await places.directs.put(id, invite["sender"])
            with contextlib.suppress(Denied):  # it has been withdrawn
                await account.join(id)
            rooms.invites.pop(id, None)

    async def edit_cards(self) -> None:
        edits = self._places.edits
        for root, (club, content, key) in list(edits.items()):
            if self._account.pace.spare and club in self._account.rooms.joined:
                with contextlib.suppress(Denied):
                    await self._account.send(club, content, key)
                if edits[root] == (club, content, key):
                    await edits.remove(root)

    async def leave_unused_rooms(self) -> None:
        places, now = self._places, self._account.time.now()
        unused = [room for room, table in places.teams.items() if not self._clubs.table(*table)]
        unused += [room for room in places.directs if not places.is_direct(room)]
        for room in places.unused.keys() - unused:
            await places.unused.remove(room)
        for room in unused:
            if not (since := places.unused.get(room)):
                await places.unused.put(room, now)
            elif now > since + _KEPT_UNUSED and self._account.pace.spare:
                if room not in map(places.moderators_room, places.club_rooms):
                    with contextlib.suppress(Denied):
                        await self._account.server.post(path("rooms", room, "leave"), {})
                await places.forget(room)
