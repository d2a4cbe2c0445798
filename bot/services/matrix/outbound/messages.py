"""Showing one message in one room: as few events as its words and files allow."""

import logging
from collections.abc import Sequence
from dataclasses import replace

from bot.chat.message import Line, line, strong
from bot.chat.posts import Post
from bot.chat.service import FilesRefused
from bot.runtime.tasks import Tasks
from bot.services.matrix import fields
from bot.services.matrix.client import files
from bot.services.matrix.client.homeserver import Denied, Json, Trouble
from bot.services.matrix.outbound import choices, markup
from bot.services.matrix.places import Places

log = logging.getLogger(__name__)


def relation(thread: str, reply: str = "") -> Json:
    if not thread:
        return {"m.relates_to": {"m.in_reply_to": {"event_id": reply}}} if reply else {}
    in_thread = {"rel_type": "m.thread", "event_id": thread, "is_falling_back": not reply}
    return {"m.relates_to": in_thread | {"m.in_reply_to": {"event_id": reply or thread}}}


class Messages:
    def __init__(self, places: Places, tasks: Tasks) -> None:
        self._places, self._account, self._tasks = places, places.account, tasks

    def texts(self, post: Post, room: str) -> list[Json]:
        """The post's words, as the contents of one event or more."""
        places, message = self._places, post.message

        def table_link(number: int) -> str:
            root = places.thread(post.club, number)
            return root and places.link(places.latest(post.club), root)

        # A room that serves several clubs has to be told which one is speaking.
        club = places.room(post.club).address if len(places.clubs_of(room)) > 1 else ""
        hints = choices.hints(message, club if message.secret or post.to == "moderators" else "")
        lines = [line(club and strong(club)), *message.lines, *message.prompt, message.how, *hints]
        lines = [part for n, part in enumerate(lines) if part or 0 < n <= len(message.lines)]
        # A notice notifies nobody, not even those whom it mentions.
        loud = post.to in ("team", "moderators") or message.secret
        return [
            {"msgtype": "m.text" if loud or content["m.mentions"] else "m.notice"} | content
            for content in markup.contents(lines, table_link, message.small)
        ]

    async def show(self, post: Post, room: str, relates: Json | None = None) -> str:
        """Returns the id of the first event. If its files are refused, it is shown in words."""
        try:
            return await self._show(post, room, relates or {})
        except FilesRefused as refused:
            log.warning("A file for %s is told in words: %s", room, refused)
            return await self._show(replace(post, message=post.message.without_files()), room, relates or {})

    def remark(self, room: str, lines: Sequence[Line], key: str, relates: Json) -> None:
        """A few words that nothing waits for, and that are not tried again."""

        async def send() -> None:
            (content,) = markup.contents(lines, lambda _: "")
            content["msgtype"] = "m.text" if content["m.mentions"] else "m.notice"
            try:
                await self._account.send(room, content | relates, key)
            except Trouble as trouble:
                log.info("A remark in %s was not sent: %s", room, trouble)

        self._tasks.start(send())

    async def _show(self, post: Post, room: str, relates: Json) -> str:
        account, message = self._account, post.message
        try:
            attached = [await files.attach(account, room, file) for file in message.files]
        except Trouble as trouble:
            raise FilesRefused(trouble) from None
        events = self.texts(post, room)
        if attached and events and _is_caption(post):
            events[-1] = attached.pop(0) | events[-1] | {"msgtype": "m.image"}
        ids = []
        for n, content in enumerate(events + attached):
            try:
                ids.append(await account.send(room, content | relates | _fields(post), f"{post.key}.{n}"))
            except Denied as denied:
                raise FilesRefused(denied) if "filename" in content else denied from None
        if ids and (emojis := choices.to_tap(message)) and account.rate_limit.spare:
            self._tasks.start(self._offer(room, ids[-1], emojis))
        return ids[0] if ids else ""

    async def _offer(self, room: str, event: str, emojis: list[str]) -> None:
        """A reaction that is there already costs one tap, and a new one four."""
        try:
            for emoji in emojis:
                await self._account.react(room, event, emoji)
        except Trouble as trouble:
            log.debug("No reaction is offered in %s: %s", room, trouble)


def _is_caption(post: Post) -> bool:
    """Some clients hide captions, so only words that their picture repeats are made one."""
    message = post.message
    is_board = post.kind == "turn" or post.to == "team" or message.table is not None
    return is_board and message.picture is not None and not message.small


def _fields(post: Post) -> Json:
    number = post.message.table or (post.table and post.table.number)
    found = {
        fields.CHOICES: choices.meanings(post.message),
        fields.TABLE: number and {"club": post.club, "number": number},
        fields.AUTHOR: post.by and post.by.id,
    }
    return {field: value for field, value in found.items() if value}
