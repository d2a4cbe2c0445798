"""Where each post goes. What is private has no way to the club's room."""

import asyncio
import contextlib
import logging
from collections import defaultdict
from dataclasses import replace

from bot.chat.message import Line, line, prose
from bot.chat.posts import Post, Receipt
from bot.chat.service import Undeliverable
from bot.services.matrix import links
from bot.services.matrix.address import Address
from bot.services.matrix.homeserver import Denied
from bot.services.matrix.places import Places
from bot.services.matrix.speaking import relation, show, texts
from bot.services.matrix.teams import Teams

log = logging.getLogger(__name__)

_FORBIDDEN = (401, 403)  # an admin can mend these, and then the table goes on
_THREAD_WAIT = 40  # twentieths of a second


class Posting:
    def __init__(self, places: Places, teams: Teams) -> None:
        self._places, self._account, self._teams = places, places.account, teams
        # Answers keep their order, and a flood of them takes one place in the queue for the rate limit.
        self._answering: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)

    async def deliver(self, post: Post, seconds_left: float | None) -> Receipt:
        if post.club not in self._places.club_rooms:
            raise Undeliverable("that room is no longer in matrix.rooms")
        try:
            match post.to:
                case "asker":
                    return await self._answer(post, Address.read(post.reply_to))
                case "moderators":
                    return await self._tell_moderators(post)
                case "team":
                    return await self._tell_team(post)
            return await (self._card(post) if post.kind == "card" else self._tell_club(post, seconds_left))
        except Denied as denied:
            if denied.status in _FORBIDDEN and post.to in ("lobby", "table"):
                raise
            raise Undeliverable(str(denied)) from None

    async def hush(self, address: Address) -> bool:
        """Removes a command that others should not see, if the bot may."""
        try:
            await self._account.redact(address.room, address.event, "", f"hush{address.event}")
        except Denied:
            return False
        return True

    async def _tell_club(self, post: Post, seconds_left: float | None) -> Receipt:
        places, view = self._places, post.table
        if post.lineup and view:
            await self._teams.put_out_box(post.club, view)
        if seconds_left is not None:
            first, *rest = post.message.prompt
            clock = line(first, f" ⏱ {max(0, seconds_left):.0f} s")
            post = replace(post, message=replace(post.message, prompt=(clock, *rest)))
        thread = places.thread(post.club, view.number) if view and post.to == "table" else ""
        try:
            id = await show(places, post, post.club, relation(thread))
        except Denied as denied:
            if not thread or denied.status in _FORBIDDEN:
                raise
            id = await show(places, post, post.club, {})  # the server has purged the thread's root
        return self._receipt(post.club, id)

    async def _card(self, post: Post) -> Receipt:
        """The first is the root of the table's thread. An edit is left for when the limit has room."""
        places, view = self._places, post.table
        assert view is not None
        if root := places.thread(post.club, view.number):
            new = texts(places, post, post.club)[0]
            edit = new | {"m.new_content": new, "m.relates_to": {"rel_type": "m.replace", "event_id": root}}
            await places.edits.put(root, (post.club, edit, post.key))
        else:
            root = await show(places, post, post.club, {})
            await places.set_thread(post.club, view.number, root)
        if view.phase == "closed":
            await places.set_thread(post.club, view.number, None)
        return self._receipt(post.club, root)

    async def _tell_team(self, post: Post) -> Receipt:
        places, view = self._places, post.table
        assert view is not None
        if post.kind == "disband":
            room = places.team_room((post.club, view.number)) if self._account.pace.spare else None
            return Receipt(await show(places, post, room.id, {}) if room else post.key)
        if post.kind == "gather":
            await self._teams.gather(post.club, view)
        room = await self._teams.tell(post) if post.message.lines else None
        # Whoever still waits for an invite is told directly, if that needs no new room.
        for user in view.team if post.kind == "note" else ():
            if not (room and user in room.members) and (direct := places.direct_room(user)):
                await show(places, post, direct, {})
        return Receipt(post.key)

    async def _tell_moderators(self, post: Post) -> Receipt:
        places, club = self._places, self._account.rooms[post.club]
        if room := places.moderators_room(post.club):
            if not (why := places.unfit(post.club, room)):
                return Receipt(await show(places, post, room, {}))
            log.warning("The moderators' room %s is not used, because %s", room, why)
        ids = []
        for user in [user for user in club.members if user != self._account.user and club.moderates(user)]:
            with contextlib.suppress(Denied):
                ids.append(await show(places, post, await places.open_direct(post.club, user), {}))
        if not ids:
            raise Undeliverable("no moderator can be written to")
        return Receipt(ids[0])

    async def _answer(self, post: Post, address: Address) -> Receipt:
        places = self._places
        after: list[Line] = []
        if address.hushed:
            after.append(
                line("I removed your command from the room, though somebody may have seen it.")
                if await self.hush(address)
                else prose(
                    "I may not remove your command, so others can see it: delete it yourself. Next time, send"
                    " me `/report` here with the message's link."
                )
            )
        in_place = self._may_answer_in_place(post, address)
        async with self._answering[address.room if in_place else address.user]:
            if not in_place:
                return Receipt(
                    await show(places, post, await places.open_direct(post.club, address.user), {}, after)
                )
            await self._until_linkable(post)
            return Receipt(await show(places, post, address.room, relation(address.thread, address.event)))

    def _may_answer_in_place(self, post: Post, address: Address) -> bool:
        places, room = self._places, address.room
        if room in places.directs:
            return places.is_direct(room)
        if address.hushed or room not in self._account.rooms.joined:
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

    def _receipt(self, room: str, id: str) -> Receipt:
        return Receipt(id, links.to(room, id, via=self._account.user))
