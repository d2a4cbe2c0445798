"""Sending a post to one channel or thread, once, and naming what Discord answers."""

import hashlib
from enum import IntEnum
from typing import Final

import discord

from bot.chat.message import Message
from bot.chat.posts import Post
from bot.services.discord import buttons
from bot.services.discord.pages import pages
from bot.services.discord.places import Places

QUIET_MINUTES: Final = 60  # then Discord archives a thread
_MAX_NONCE = 25


class Code(IntEnum):
    UNKNOWN_CHANNEL = 10003
    ARCHIVED = 50083
    HAS_A_THREAD = 160004
    LOCKED = 160005


class Hindered(Exception):
    """Somebody must change something on the server. Until then the post waits, and so do its clocks."""


def nonce(*parts: object) -> str:
    """Discord drops a message whose nonce it has just seen, and answers with the first."""
    return hashlib.sha256(repr(parts).encode()).hexdigest()[:_MAX_NONCE]


class Sender:
    def __init__(self, client: discord.Client, places: Places) -> None:
        self.client, self._places = client, places

    async def send(
        self, channel: int, post: Post, instead: Message | None = None, footer: str = ""
    ) -> discord.Message:
        """Returns the last of the messages that it took. `instead` is a word of our own on that occasion."""
        message = instead or post.message
        views = buttons.views(buttons.rows(message.choices), post.table.number if post.table else None)
        target = self.client.get_partial_messageable(channel, guild_id=int(post.club))
        for n, page in enumerate(pages(message, lambda t: self._places.thread(post.club, t), views, footer)):
            for may_reopen in (True, False):
                try:
                    sent = await target.send(
                        page.content,
                        files=page.files,
                        view=page.view,
                        allowed_mentions=page.mentions,
                        nonce=nonce(post.key, channel, n, instead and instead.text()),
                    )
                    break
                except discord.HTTPException as error:
                    if not (may_reopen and error.code in (Code.ARCHIVED, Code.LOCKED)):
                        raise
                    await self.shut(channel, False)
        return sent

    async def shut(self, thread: int, shut: bool = True) -> None:
        """Locks and archives a thread, or opens it again."""
        await self.client.http.edit_channel(thread, archived=shut, locked=shut)
