"""Where each open table is on Discord, kept in the desk's notes so that it outlives a restart."""

import asyncio
import contextlib
from dataclasses import dataclass

from pydantic import TypeAdapter

from bot.desk import Desk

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


_PLACE = TypeAdapter(Place)


class Places:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._clubs: dict[str, dict[int, Place]] = {}
        self._changed = asyncio.Condition()

    async def load(self) -> None:
        """Forgets any table that is gone and owes nothing, as after a restore from a backup."""
        desk = self._desk
        for key, note in list(desk.notes.items()):
            if key.startswith("table:"):
                _, club, number = key.split(":")
                if desk.table(club, int(number)) or desk.house.delivery.owes(club, int(number)):
                    self._clubs.setdefault(club, {})[int(number)] = _PLACE.validate_json(note)
                elif desk.house.service.owns(club):
                    await desk.note(key, None)

    def of(self, club: str, table: int) -> Place | None:
        return self._clubs.get(club, {}).get(table)

    def thread(self, club: str, table: int) -> int | None:
        place = self.of(club, table)
        return place.thread if place and place.thread else None

    def table_in(self, club: str, thread: int | None) -> int | None:
        """The table whose thread, or whose team's, this is."""
        places = self._clubs.get(club, {}).items()
        return next((n for n, p in places if thread != p.channel and thread in (p.thread, p.team)), None)

    def tables_under(self, club: str, channel: int) -> list[int]:
        return [number for number, place in self._clubs.get(club, {}).items() if place.channel == channel]

    async def keep(self, club: str, table: int, place: Place) -> Place:
        # In memory first: what has been made on Discord is not made again because the database is away.
        self._clubs.setdefault(club, {})[table] = place
        async with self._changed:
            self._changed.notify_all()
        await self._desk.note(f"table:{club}:{table}", _PLACE.dump_json(place).decode())
        return place

    async def forget(self, club: str, table: int) -> None:
        await self._desk.note(f"table:{club}:{table}", None)
        self._clubs.get(club, {}).pop(table, None)

    async def made(self, club: str, table: int) -> None:
        """Waits a little for a new table's thread, so that an answer can lead to it."""
        with contextlib.suppress(TimeoutError):
            async with asyncio.timeout(_PATIENCE), self._changed:
                await self._changed.wait_for(
                    lambda: self.thread(club, table) or not self._desk.table(club, table)
                )
