"""Where each post goes. What is private has no way to the club's room."""

import logging
from dataclasses import replace

from bot.chat.message import Message, Span, line, listed, strong
from bot.chat.posts import Post, Receipt
from bot.chat.service import Hindered, Undeliverable
from bot.chat.view import TableView
from bot.services.matrix.client.homeserver import Denied, Trouble
from bot.services.matrix.obstacles import obstacle
from bot.services.matrix.outbound.answers import Answers
from bot.services.matrix.outbound.directs import Directs
from bot.services.matrix.outbound.messages import Messages, relation
from bot.services.matrix.outbound.teams import Teams
from bot.services.matrix.places import Places
from bot.wording import durations

log = logging.getLogger(__name__)

_UNFIT = (400, 413)  # the fault is in the event itself


class Posts:
    def __init__(
        self, places: Places, messages: Messages, directs: Directs, answers: Answers, teams: Teams
    ) -> None:
        self._places, self._account, self._messages = places, places.account, messages
        self._directs, self._answers, self._teams = directs, answers, teams

    async def deliver(self, post: Post, seconds_left: float | None) -> Receipt:
        places = self._places
        if post.club not in places.addresses:
            raise Undeliverable("that room is no longer in matrix.rooms")
        try:
            match post.to:
                case "asker":
                    return Receipt(await self._answers.give(post))
                case "moderators":
                    return Receipt(await self._tell_moderators(post))
                case "team":
                    await self._teams.tell(post)
                    return Receipt(post.key)
            if why := obstacle(places, post.club):
                raise Hindered(why)
            id = await (self._card(post) if post.kind == "card" else self._tell_club(post, seconds_left))
            return Receipt(id, places.link(places.latest(post.club), id))
        except Denied as denied:
            if post.to in ("lobby", "table") and denied.status not in _UNFIT:
                raise Hindered(f"The homeserver refuses my messages ({denied}). Tell its admin.") from None
            raise Undeliverable(str(denied)) from None

    async def _tell_club(self, post: Post, seconds_left: float | None) -> str:
        room, view = self._places.latest(post.club), post.table
        if post.lineup and view:
            await self._teams.put_out_box(post.club, view)
        if seconds_left is not None:
            first, *rest = post.message.prompt
            clock = line(first, f" ⏱ {durations.dial(seconds_left)}")
            post = replace(post, message=replace(post.message, prompt=(clock, *rest)))
        thread = await self._thread(post, view) if view and post.to == "table" else ""
        try:
            return await self._messages.show(post, room, relation(thread))
        except Denied as denied:
            if not thread or denied.status != 400:
                raise
            return await self._messages.show(post, room)  # the server has purged the thread's root

    async def _thread(self, post: Post, view: TableView) -> str:
        """An open table has none only when its room has been replaced."""
        places, club = self._places, post.club
        if not places.thread(club, view.number) and places.clubs.table(club, view.number):
            heading = Message((line(strong(view.label), " goes on here."),))
            card = Post(club=club, to="lobby", message=heading, table=view, key=f"{post.key}.card")
            await places.set_thread(club, view.number, await self._messages.show(card, places.latest(club)))
        return places.thread(club, view.number)

    async def _card(self, post: Post) -> str:
        """The first is the root of the table's thread. An edit is left for when the limit has room."""
        places, room, view = self._places, self._places.latest(post.club), post.table
        assert view is not None
        if root := places.thread(post.club, view.number):
            new = self._messages.texts(post, room)[0]
            edit = {"m.new_content": new, "m.relates_to": {"rel_type": "m.replace", "event_id": root}}
            await places.edits.put(root, (room, new | edit | {"m.mentions": {}}, post.key))
        else:
            root = await self._messages.show(post, room)
            await places.set_thread(post.club, view.number, root)
        if view.phase == "closed":
            await places.set_thread(post.club, view.number, None)
        return root

    async def _tell_moderators(self, post: Post) -> str:
        """In their room, or else directly. If none is there to read it, they are called in the club's."""
        places, club = self._places, self._places.room(post.club)
        if room := places.moderators_room(post.club):
            try:
                if not (why := places.unfit(post.club, room)):
                    return await self._messages.show(post, room)
            except Denied as denied:
                why = str(denied)
            log.warning("The moderators' room %s is not used, because %s", room, why)
        moderators = [user for user in club.members if user != self._account.user and club.moderates(user)]
        read, failed = False, None
        for user in moderators:
            try:
                await self._messages.show(post, direct := await self._directs.open(post.club, user))
                read |= self._account.rooms[direct].has_joined(user)
            except Trouble as trouble:  # the others are told first, and not twice when it is tried again
                failed = failed if isinstance(trouble, Denied) else trouble
        if not moderators:
            raise Undeliverable("the room has no moderator")
        if not read:
            names = listed([Span(club.name_of(user), "mention", user) for user in moderators])
            call = line(names, ": I have moderators' business for you. Join our direct chat, or open one.")
            self._messages.remark(club.id, [call], f"{post.key}.call", {})
        if failed:
            raise failed
        return post.key
