"""One open table: it applies one change at a time, commits it, and only then lets it be seen."""

import asyncio
import contextlib
import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from sqlalchemy.ext.asyncio import AsyncConnection

from bot import delivery
from bot.chat import Post, Receipt
from bot.tables import outcome
from bot.tables.sitting import Sitting
from bot.tables.timer import Timer
from bot.tables.view import TableView, view
from engine import seating, turns
from engine.refusal import Refusal
from engine.table import Table
from storage import tables
from storage.database import Job
from storage.tables import StoredTable

if TYPE_CHECKING:
    from bot.club import Club

log = logging.getLogger(__name__)

Step = Callable[[Sitting], Sitting]


class Runner:
    def __init__(self, club: "Club", sitting: Sitting, version: int = 0) -> None:
        self.club, self.sitting = club, sitting
        self.timer = Timer(self)
        self.listed: dict[str, str] = {}  # the turn whose plays each member last saw by number
        self._version = version  # 0 until it has been stored
        self._lock = asyncio.Lock()

    @property
    def table(self) -> Table:
        return self.sitting.table

    @property
    def view(self) -> TableView:
        return view(self.sitting)

    async def change(self, step: Step, *also: Job[object]) -> None:
        """Commands, clocks and practice bots all come in here. `also` goes into the same transaction."""
        # What has been committed must be published, even if whoever asked for it has been cancelled.
        await asyncio.shield(self._change(step, also))

    async def _change(self, step: Step, also: Sequence[Job[object]]) -> None:
        async with self._lock:
            try:
                await self._apply(step, also)
            except tables.Overtaken:
                await self._reload()
                await self._apply(step, also)

    async def _apply(self, step: Step, also: Sequence[Job[object]]) -> None:
        if self.table.phase == "closed":
            raise Refusal("That table has closed.")
        stepped = step(self.sitting)
        if stepped is self.sitting and self._version and not also:
            return
        club, house = self.club, self.club.house
        result = outcome.of(club.key, self.sitting if self._version else None, stepped, house.now())
        snapshot = None if result.sitting.table.phase == "closed" else result.sitting.dump()
        row = StoredTable(club.id, stepped.number, self._version + 1, snapshot)
        owe = delivery.storing(club.id, result.posts)

        async def store(connection: AsyncConnection) -> None:
            await tables.save(connection, row)
            await result.store(connection, club.id)
            for job in (owe, *also):
                await job(connection)

        await house.database.write(store)
        self.sitting, self._version = result.sitting, row.version
        club.changed(self)
        house.delivery.send(result.posts)
        self.timer.changed()
        if result.games:
            house.game_ended()

    async def _reload(self) -> None:
        """Another process has had the table, which takes a lost lock. What is stored is the truth."""
        club, number = self.club, self.sitting.number
        log.warning("Table %s of club %s was changed by another process, and is read again", number, club.key)
        row = await club.house.database.read(lambda connection: tables.get(connection, club.id, number))
        if row and row.snapshot:
            self.sitting, self._version = Sitting.load(row.snapshot), row.version
        else:
            self.sitting = self.sitting.at(replace(self.table, phase="closed", seats=(), game=None))
        club.changed(self)
        self.timer.restart()

    async def play(self, step: Callable[[Table], Table], *also: Job[object]) -> None:
        await self.change(lambda sitting: sitting.at(step(sitting.table)), *also)

    def deadline(self) -> float | None:
        left = self.timer.clocks.left(self.table)
        return None if left is None else self.club.house.now() + left

    async def delivered(self, post: Post, receipt: Receipt) -> None:
        if post.kind == "turn" and post.table:
            self.timer.unseen = False
            self.timer.start(wait.key for wait in post.table.waiting)
        elif post.kind == "proof":
            with contextlib.suppress(Refusal):  # the table has closed
                await self.change(lambda sitting: _proved(sitting, post, receipt))

    async def lost(self, post: Post) -> None:
        """Nobody is timed on a board that they never saw, or plays on dice with no public commitment."""
        if post.kind == "turn":
            self.timer.unseen = True
        elif post.commits:
            with contextlib.suppress(Refusal):
                await self.play(lambda table: seating.close(table, "its commitment could not be posted"))

    def caught_up(self) -> None:
        self.timer.start_all()


def _proved(sitting: Sitting, post: Post, receipt: Receipt) -> Sitting:
    """Notes where a commitment stands, and begins the game whose nonce has arrived."""
    if post.commits and receipt.link and post.commits not in sitting.commitment_links:
        sitting = replace(sitting, commitment_links=sitting.commitment_links | {post.commits: receipt.link})
    table = sitting.table
    if table.phase == "announced" and table.lineup and table.lineup.number == post.lineup:
        return replace(
            sitting, table=turns.advance(seating.begin(table, receipt.id)), nonce_link=receipt.link
        )
    return sitting
