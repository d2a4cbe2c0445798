"""The front desk: all that a chat service may ask of its clubs, or tell them."""

import contextlib
import logging
from collections.abc import AsyncIterator, Callable

from bot.chat import Quoted, Reply, Request
from bot.club import Club
from bot.config import Config
from bot.delivery import Delivery
from bot.dispatch import Dispatcher
from bot.house import House
from bot.moderation import reporting, standing
from bot.moderation.measuring import Measuring
from bot.pictures import Easel
from bot.service import Service
from bot.settings import Settings
from bot.tables.runner import Runner
from bot.tables.sitting import Sitting
from bot.tables.view import TableView
from bot.tasks import Tasks
from bot.workers import Workers
from storage import clubs, tables
from storage.database import Database
from storage.members import Status

log = logging.getLogger(__name__)


class Desk:
    def __init__(
        self,
        config: Config,
        service: Service,
        database: Database,
        workers: Workers,
        easel: Easel,
        now: Callable[[], float],
    ) -> None:
        tasks = Tasks()
        delivery = Delivery(service, database, easel, tasks, self._runner)
        self.house = House(config, service, database, workers, easel, tasks, delivery, now)
        self.clubs: dict[str, Club] = {}
        self.notes: dict[str, str] = {}  # the service's own threads, rooms and cursors; write with `note`
        self._dispatcher = Dispatcher(self.house)
        self._measuring = Measuring(self.house, self.club)
        self.house.game_ended = self._measuring.wake
        self.house.runners = self._runners

    @contextlib.asynccontextmanager
    async def open(self) -> AsyncIterator[None]:
        """Takes up the stored tables and all that they still owe the chat."""
        read, service = self.house.database.read, self.house.service
        self.notes = await read(lambda connection: clubs.notes(connection, service.name))
        stored = await read(lambda connection: clubs.of_service(connection, service.name))
        owned = {club.id: Club(self.house, club) for club in stored if service.owns(club.external_id)}
        self.clubs = {club.key: club for club in owned.values()}
        for row in await read(lambda connection: tables.of_service(connection, service.name)):
            if (club := owned.get(row.club)) and row.snapshot:
                try:
                    club.changed(Runner(club, Sitting.load(row.snapshot), row.version))
                except ValueError:  # the error would quote the snapshot, and so its seeds
                    log.error("Table %s of club %s is unreadable, and is left as it is", row.number, club.key)
        await self.house.delivery.load()
        try:
            yield
        finally:
            self.house.connected = False
            for runner in self._runners():
                runner.timer.cancel()
            await self._measuring.stop()
            await self.house.tasks.stop()

    def connected(self) -> None:
        """The service has caught up with its chat: deliveries go on, and each decision has a new clock."""
        self.house.connected = True
        self.house.delivery.open()
        self._measuring.wake()
        for runner in self._runners():
            runner.timer.restart()

    async def request(self, request: Request) -> Reply:
        """Carries out a command. It raises nothing: a fault is logged, and the reply says so."""
        return await self._dispatcher.dispatch(request, self.club)

    async def settled(self) -> None:
        """Returns when nothing more, but measuring, will happen until somebody speaks or a clock lapses."""
        await self.house.tasks.idle()

    async def note(self, key: str, value: str | None) -> None:
        """Stores one of the service's notes, or with None removes it."""
        name = self.house.service.name
        await self.house.database.write(lambda connection: clubs.set_note(connection, name, key, value))
        if value is None:
            self.notes.pop(key, None)
        else:
            self.notes[key] = value

    def settings(self, club: str) -> Settings:
        return self.clubs[club].settings if club in self.clubs else Settings()

    def tables(self, club: str) -> list[TableView]:
        return [runner.view for runner in self.clubs[club].tables.values()] if club in self.clubs else []

    def table(self, club: str, number: int) -> TableView | None:
        runner = self._runner(club, number)
        return runner.view if runner else None

    def table_of(self, club: str, member: str) -> TableView | None:
        runner = self.clubs[club].table_of(member) if club in self.clubs else None
        return runner.view if runner else None

    async def standing(self, club_key: str, member: str, status: Status, until: float | None = None) -> None:
        """The chat's own word on a member. `until` is when a timeout ends. It is safe to repeat."""
        await standing.change(await self.club(club_key), member, status, until)

    async def caught(self, club_key: str, quoted: Quoted, rule: str) -> None:
        """The chat's own filter has caught a message, which joins the reports. It is safe to repeat."""
        await reporting.caught(await self.club(club_key), quoted, rule)

    async def club(self, key: str) -> Club:
        if key not in self.clubs:
            name = self.house.service.name
            stored = await self.house.database.write(lambda connection: clubs.found(connection, name, key))
            self.clubs.setdefault(key, Club(self.house, stored))
        return self.clubs[key]

    def _runner(self, club: str, number: int) -> Runner | None:
        return self.clubs[club].tables.get(number) if club in self.clubs else None

    def _runners(self) -> list[Runner]:
        return [runner for club in self.clubs.values() for runner in club.tables.values()]
