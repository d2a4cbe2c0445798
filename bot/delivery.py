"""Getting stored posts to the chat: in order for each table, merged when the chat is slow, and never lost."""

import asyncio
import contextlib
import itertools
import logging
from collections import deque
from collections.abc import Awaitable, Callable, Iterable, Sequence
from dataclasses import dataclass, field, replace
from typing import Protocol

from pydantic import ConfigDict, TypeAdapter

from bot.chat import Post, Receipt
from bot.pictures import Easel
from bot.service import Service, Undeliverable
from bot.tasks import Tasks, backoff
from storage import outbox
from storage.database import Database, Job, Unavailable

log = logging.getLogger(__name__)

_POSTS = TypeAdapter(list[Post], config=ConfigDict(ser_json_bytes="base64", val_json_bytes="base64"))
_PATIENCE = 120  # seconds that a service may take over one post
_MOST_MERGED = 30


def storing(club: int, posts: Iterable[Post]) -> Job[None]:
    """The job that puts posts in the outbox. Hand them to `Delivery.send` once it is committed."""
    rows = {post.key: _POSTS.dump_json([post]).decode()[1:-1] for post in posts}
    return lambda connection: outbox.owe(connection, club, rows)


class Listener(Protocol):
    """An open table, which wants to know how its posts fare."""

    def deadline(self) -> float | None: ...

    async def delivered(self, post: Post, receipt: Receipt) -> None: ...

    def caught_up(self) -> None: ...


@dataclass
class _Lane:
    posts: deque[Post] = field(default_factory=deque)
    nudged: asyncio.Event = field(default_factory=asyncio.Event)


class Delivery:
    def __init__(
        self,
        service: Service,
        database: Database,
        easel: Easel,
        tasks: Tasks,
        listener: Callable[[str, int], Listener | None],
    ) -> None:
        self._service, self._database, self._easel, self._tasks = service, database, easel, tasks
        self._listener = listener
        self._lanes: dict[tuple[str, int | str], _Lane] = {}
        self._open = False

    async def load(self) -> None:
        """Takes up what was still owed when the program last stopped."""
        rows = await self._database.read(lambda connection: outbox.owed(connection, self._service.name))
        self.send(
            post for post in _POSTS.validate_json(f"[{','.join(rows)}]") if self._service.owns(post.club)
        )

    def open(self) -> None:
        """The service can be reached."""
        for name, lane in self._lanes.items():
            lane.nudged.set()
            if not self._open:
                self._tasks.start(self._empty(name, lane))
        self._open = True

    def send(self, posts: Iterable[Post]) -> None:
        for post in posts:
            name = (post.club, post.table.number if post.table else post.reply_to or post.to)
            if name not in self._lanes:
                self._lanes[name] = _Lane()
                if self._open:
                    self._tasks.start(self._empty(name, self._lanes[name]))
            self._lanes[name].posts.append(post)

    def owes(self, club: str, table: int) -> bool:
        return (club, table) in self._lanes

    def nudge(self, club: str, table: int) -> None:
        """Tries a stuck table again now: whoever just spoke there may have mended what was wrong."""
        if lane := self._lanes.get((club, table)):
            lane.nudged.set()

    async def _empty(self, name: tuple[str, int | str], lane: _Lane) -> None:
        club, table = name
        waits = backoff()
        while lane.posts:
            batch = _mergeable(lane.posts)
            lane.nudged.clear()
            try:
                await self._deliver(_merged(batch))
            except Undeliverable as error:
                log.warning("A message for %s in club %s is given up: %s", batch[0].to, club, error)
            except Exception as error:
                log.warning("A message for %s in club %s will be tried again: %r", batch[0].to, club, error)
                with contextlib.suppress(TimeoutError):
                    await asyncio.wait_for(lane.nudged.wait(), next(waits))
                continue
            for _ in batch:
                lane.posts.popleft()
            waits = backoff()
            self._tasks.start(self._settle([post.key for post in batch]))
        del self._lanes[name]
        if isinstance(table, int) and (listener := self._listener(club, table)):
            listener.caught_up()

    async def _deliver(self, post: Post) -> None:
        listener = self._listener(post.club, post.table.number) if post.table else None
        if self._service.remote:
            post = replace(post, message=await self._easel.illustrate(post.message))
        deadline = listener.deadline() if listener and post.kind == "turn" and post.message.prompt else None
        async with asyncio.timeout(_PATIENCE):
            receipt = await self._service.deliver(post, deadline)
        if listener:
            await _until_stored(lambda: listener.delivered(post, receipt))

    async def _settle(self, keys: Sequence[str]) -> None:
        await _until_stored(lambda: self._database.write(lambda connection: outbox.settle(connection, keys)))


async def _until_stored(work: Callable[[], Awaitable[None]]) -> None:
    """What has been sent is not sent again just because the database is away."""
    waits = backoff()
    while True:
        try:
            return await work()
        except Unavailable as error:
            log.warning("The database is unavailable: %s", error)
            await asyncio.sleep(next(waits))


def _mergeable(posts: deque[Post]) -> list[Post]:
    """The next post, with those after it that it can be sent as one with."""
    first = posts[0]
    if first.kind not in ("turn", "card"):
        return [first]
    return list(
        itertools.takewhile(lambda post: post.kind == first.kind, itertools.islice(posts, _MOST_MERGED))
    )


def _merged(batch: list[Post]) -> Post:
    """All that happened, with the last view. It has the last key, so a repeat can never hide a newer post."""
    last = batch[-1]
    if last.kind != "turn":
        return last
    lines = tuple(line for post in batch for line in post.message.lines)
    return replace(last, message=replace(last.message, lines=lines))
