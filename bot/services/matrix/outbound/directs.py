"""Direct chats that the bot opens. A member has one room at most, however often they refuse its invite."""

import asyncio
from collections import defaultdict

from bot.services.matrix.places import Places


class Directs:
    def __init__(self, places: Places) -> None:
        self._places, self._account = places, places.account
        self._opening: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def open(self, club: str, user: str) -> str:
        """A room that the member is in or invited to. It is Denied if they block invites."""
        places, account = self._places, self._account
        async with self._opening[user]:
            if room := places.direct_room(user):
                return room
            made = self._empty_room(user) or await account.create(places.room(club), is_direct=True)
            await places.directs.put(made, user)
            await account.rooms.until(lambda: made in account.rooms.joined)
            await account.invite(made, user, direct=True)
            await account.rooms.until(lambda: places.is_direct(made))
            return made

    def _empty_room(self, user: str) -> str | None:
        me, joined = self._account.user, self._account.rooms.joined
        rooms = [joined[id] for id, member in self._places.directs.items() if member == user and id in joined]
        return next((room.id for room in rooms if room.creator == me and room.members.keys() == {me}), None)
