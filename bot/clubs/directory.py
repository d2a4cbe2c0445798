"""The clubs of one chat service that this process serves."""

import logging
from collections.abc import Callable, Iterator

from bot.clubs.club import Club
from bot.tables.runner import Runner
from bot.tables.state import TableState
from bot.tables.timer import Timer
from engine.refusal import Refusal
from storage import clubs, tables
from storage.clubs import StoredClub
from storage.database import Database

log = logging.getLogger(__name__)


class Directory:
    def __init__(self, service: str, database: Database, new_club: Callable[[StoredClub], Club]) -> None:
        self.clubs: dict[str, Club] = {}
        self._service, self._database, self._new_club = service, database, new_club

    async def load(self, owns: Callable[[str], bool]) -> None:
        """Takes up the stored clubs and their open tables."""
        read = self._database.read
        stored = await read(lambda connection: clubs.of_service(connection, self._service))
        owned = {club.id: self._new_club(club) for club in stored if owns(club.external_id)}
        self.clubs = {club.key: club for club in owned.values()}
        for row in await read(lambda connection: tables.of_service(connection, self._service)):
            if (club := owned.get(row.club)) and row.snapshot:
                try:
                    club.tables.take_up(TableState.load(row.snapshot), row.version)
                except (ValueError, Refusal):  # the error would quote the snapshot, and so its seeds
                    log.error("Table %s of club %s is unreadable, and is left as it is", row.number, club.key)

    async def club(self, key: str) -> Club:
        """It is founded if it is new."""
        if key not in self.clubs:
            stored = await self._database.write(lambda c: clubs.found(c, self._service, key))
            self.clubs.setdefault(key, self._new_club(stored))
        return self.clubs[key]

    def runner(self, club: str, number: int) -> Runner | None:
        return self.clubs[club].tables.get(number) if club in self.clubs else None

    def timer(self, club: str, number: int) -> Timer | None:
        return self.clubs[club].tables.timers.get(number) if club in self.clubs else None

    def runners(self) -> Iterator[Runner]:
        return (runner for club in self.clubs.values() for runner in club.tables.values())

    def timers(self) -> Iterator[Timer]:
        return (timer for club in self.clubs.values() for timer in club.tables.timers.values())
