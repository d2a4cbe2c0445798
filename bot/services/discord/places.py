"""Where each open table is on Discord, kept in the notes so that it outlives a restart."""

import asyncio
import contextlib
from dataclasses import dataclass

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


class Places:
    def __init__(self, clubs: Clubs) -> None:
        self._clubs, self._places = clubs, clubs.notes.places(Place)
        self.lobbies = clubs.notes.of("lobby", str, int)  # where each club last opened a table
        self._changed = asyncio.Condition()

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

    def table_in(self, club: str, thread: int | None) -> int | None:
        """The table whose thread, or whose team's, this is."""
        places = self._places.items()
        return next((n for (_, n), p in places if thread != p.channel and thread in (p.thread, p.team)), None)

    def tables_under(self, club: str, channel: int) -> list[int]:
        return [number for (_, number), place in self._places.items() if place.channel == channel]

    async def keep(self, club: str, table: int, place: Place) -> Place:
        try:
            await self._places.put((club, table), place)
        finally:
            async with self._changed:
                self._changed.notify_all()
        return place

    async def forget(self, club: str, table: int) -> None:
        await self._places.remove((club, table))

    async def made(self, club: str, table: int) -> None:
        """Waits a little for a new table's thread, so that an answer can lead to it."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE), self._changed:
                await self._changed.wait_for(
                    lambda: self.thread(club, table) or not self._clubs.table(club, table)
                )
