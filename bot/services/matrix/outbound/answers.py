"""Answering a command: where it was given if anybody may read the answer, and else in a direct chat."""

import asyncio
import logging
import uuid
from collections import defaultdict
from dataclasses import replace

from bot.chat.message import Line, Span, line, prose
from bot.chat.posts import Post
from bot.services.matrix.address import Address
from bot.services.matrix.client.events import Event
from bot.services.matrix.client.homeserver import Denied, Trouble
from bot.services.matrix.outbound.directs import Directs
from bot.services.matrix.outbound.messages import Messages, relation
from bot.services.matrix.places import Places

log = logging.getLogger(__name__)

_THREAD_WAIT = 40  # twentieths of a second
_REMOVED = prose(
    "I removed it from the room, but somebody may have seen it, and a deleted reply leaves a mark with your"
    " name. To leave no trace, send me `/report` here with the message's link."
)
_NOT_REMOVED = prose(
    "I may not remove it from the room, so others can see it: delete it yourself. To leave no trace, send me"
    " `/report` here with the message's link."
)
_BLOCKED = line(
    "That answer is private, and I cannot invite you to a direct chat. Open one with me, and ask there."
)


class Answers:
    def __init__(self, places: Places, messages: Messages, directs: Directs) -> None:
        self._places, self._account, self._messages, self._directs = places, places.account, messages, directs
        # Answers keep their order, and a flood of them takes one place in the queue for the rate limit.
        self._answering: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def give(self, post: Post) -> str:
        address = Address.read(post.reply_to)
        if address.hushed:
            return await self._privately(
                _adding(post, _REMOVED if await self.hush(address) else _NOT_REMOVED), address
            )
        if not self._may_answer_in_place(post, address):
            return await self._privately(post, address)
        try:
            async with self._answering[address.room]:
                await self._until_linkable(post)
                return await self._messages.show(post, address.room, relation(address.thread, address.event))
        except Trouble as trouble:
            if address.room in self._places.directs or not await self._account.answers():
                raise
            log.info(
                "An answer goes to %s directly, since %s takes none: %s", address.user, address.room, trouble
            )
            return await self._messages.show(post, await self._directs.open(post.club, address.user))

    def aside(self, event: Event, words: str) -> None:
        """For what reaches no club, and so no outbox. A repeat has the same key, so it is sent once."""
        if self._account.rate_limit.spare:
            reply = relation(event.related("m.thread"), "" if event.type == "m.reaction" else event.id)
            self._messages.remark(event.room, [prose(words)], event.id, reply)

    def warn_of_deafness(self, trouble: Trouble) -> None:
        """A homeserver may take the bot's events while it hands over none. Slow tables need not know."""
        places, words = self._places, line(f"I cannot hear this room ({trouble}). No clock runs until I can.")
        for club in places.addresses:
            if any(view.game and not view.slow for view in places.clubs.tables(club)):
                self._messages.remark(places.latest(club), [words], uuid.uuid4().hex, {})

    def warn_of_a_gap(self, room: str) -> None:
        words = line("I could not read all that was said here. If a command got no answer, type it again.")
        self._messages.remark(room, [words], uuid.uuid4().hex, {})

    async def hush(self, address: Address) -> bool:
        """Removes a command that others should not see, if the bot can."""
        try:
            await self._account.redact(address.room, address.event)
        except Trouble:
            return False
        return True

    async def _privately(self, post: Post, address: Address) -> str:
        async with self._answering[address.user]:
            try:
                room = await self._directs.open(post.club, address.user)
            except Denied:
                self._point(post, address, _BLOCKED)
                raise
            id = await self._messages.show(post, room)
        link = Span("our direct chat", "link", self._places.link(room))
        if not self._account.rooms[room].has_joined(address.user):
            self._point(post, address, line("I have answered in ", link, ". Accept my invite to read it."))
        elif self._account.rate_limit.spare:
            self._point(post, address, line("I have answered in ", link, "."))
        return id

    def _point(self, post: Post, address: Address, words: Line) -> None:
        if not address.hushed:
            self._messages.remark(address.room, [words], post.key, relation(address.thread, address.event))

    def _may_answer_in_place(self, post: Post, address: Address) -> bool:
        places, room = self._places, address.room
        if room in places.directs:
            return places.is_direct(room)
        if room not in self._account.rooms.joined:
            return False
        return not post.message.secret or (address.moderating and not places.unfit(post.club, room))

    async def _until_linkable(self, post: Post) -> None:
        """The answer to opening a table would otherwise overtake the card that it links to."""
        places = self._places
        named = [int(span.ref) for part in post.message.lines for span in part if span.style == "table"]
        for _ in range(_THREAD_WAIT):
            if all(places.thread(post.club, n) or not places.clubs.table(post.club, n) for n in named):
                return
            await asyncio.sleep(0.05)


def _adding(post: Post, words: Line) -> Post:
    return replace(post, message=replace(post.message, lines=(*post.message.lines, words)))
