"""Where each open table is on Discord, kept in the notes so that it outlives a restart."""

import asyncio
import contextlib
from dataclasses import dataclass, replace
from typing import Any

from bot.chat.clubs import Clubs

_PATIENCE = 3  # seconds


@dataclass(frozen=True, slots=True)
class Place:
    channel: int
    card: int = 0  # the message in the channel
    thread: int = 0  # the channel itself, if no thread could be made
    team: int = 0  # the private thread of `game`
    game: str = ""
    teammates: tuple[str, ...] = ()  # those who have been let into it
    exposed: bool = False  # the box can read it, and the team has been warned

    @property
    def threads(self) -> set[int]:
        return {self.thread, self.team} - {0, self.channel}


class Places:
    def __init__(self, clubs: Clubs) -> None:
        self._clubs, self._places = clubs, clubs.notes.places(Place)
        self.lobbies = clubs.notes.of("lobby", str, int)  # where each club last opened a table
        self._changed = asyncio.Condition()
        self._tables = {
            thread: number for (_, number), place in self._places.items() for thread in place.threads
        }

    async def tidy(self) -> None:
        """Forgets any table that is gone and owes nothing, as after a restore from a backup."""
        for club, number in list(self._places):
            if club in self._clubs.served() and not (
                self._clubs.table(club, number) or self._clubs.owes(club, number)
            ):
                await self.forget(club, number)

    def of(self, club: str, table: int) -> Place | None:
        return self._places.get((club, table))

    def thread(self, club: str, table: int) -> int | None:
        place = self.of(club, table)
        return place.thread if place and place.thread else None

    def own_thread(self, club: str, table: int) -> int | None:
        """None for a table that is played in its channel, which would not tell it from the others."""
        place = self.of(club, table)
        return place.thread if place and place.thread in place.threads else None

    def table_in(self, thread: int | None) -> int | None:
        """The table whose thread, or whose team's, this is."""
        return self._tables.get(thread or 0)

    def tables_under(self, channel: int) -> list[int]:
        return [number for (_, number), place in self._places.items() if place.channel == channel]

    async def keep(self, club: str, table: int, place: Place) -> Place:
        self._unlist(club, table)
        self._tables |= dict.fromkeys(place.threads, table)
        try:
            await self._places.put((club, table), place)
        finally:
            async with self._changed:
                self._changed.notify_all()
        return place

    async def change(self, club: str, table: int, **changes: Any) -> Place:
        """Of the place as it is now, which a chore may have changed. One that is forgotten stays so."""
        place = self.of(club, table)
        return await self.keep(club, table, replace(place, **changes)) if place else Place(0)

    async def forget(self, club: str, table: int) -> None:
        self._unlist(club, table)
        await self._places.remove((club, table))

    def _unlist(self, club: str, table: int) -> None:
        for thread in place.threads if (place := self.of(club, table)) else ():
            self._tables.pop(thread, None)

    async def made(self, club: str, table: int) -> None:
        """Waits a little for a new table's thread, so that an answer can lead to it."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE), self._changed:
                await self._changed.wait_for(
                    lambda: self.thread(club, table) or not self._clubs.table(club, table)
                )
