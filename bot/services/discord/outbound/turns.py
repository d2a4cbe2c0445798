"""Each table's newest turn: the one message there whose buttons are live."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial

import discord

from bot.chat.notes import TableKey
from bot.chat.posts import Post
from bot.chat.view import TableView
from bot.runtime.time import Time
from bot.services.discord.outbound.chores import Chores


@dataclass(slots=True)
class _Turn:
    message: discord.PartialMessage
    press: discord.Interaction | None = None  # the last on that message


class Turns:
    def __init__(self, client: discord.Client, chores: Chores, time: Time) -> None:
        self._client, self._chores, self._time = client, chores, time
        self._newest: dict[TableKey, _Turn] = {}
        self._rolling: dict[TableKey, tuple[str, Callable[[], Awaitable[None]]]] = {}

    def pressed(self, key: TableKey, interaction: discord.Interaction) -> None:
        """A press on a turn's message lets us edit it later, at no cost to the bot's rate limit."""
        turn = self._newest.get(key)
        if turn and interaction.message and interaction.message.id == turn.message.id:
            turn.press = interaction

    def when_rolled(self, key: TableKey, mover: str, then: Callable[[], Awaitable[None]]) -> None:
        """`then` follows the board that asks this mover for a play, unless the turn passes first."""
        self._rolling[key] = (mover, then)

    def shown(self, post: Post, table: TableView, sent: discord.Message) -> None:
        key = (post.club, table.number)
        if (old := self._newest.pop(key, None)) and old.message.id != sent.id:
            self._chores.do(f"taking the buttons off message {old.message.id}", partial(self._retire, old))
        if post.message.choices:
            channel = self._client.get_partial_messageable(sent.channel.id)
            self._newest[key] = _Turn(channel.get_partial_message(sent.id))
        if rolling := self._rolling.pop(key, None):
            mover, then = rolling
            if any((wait.player, wait.kind) == (mover, "move") for wait in table.waiting):
                self._chores.do(f"offering the plays under message {sent.id}", then)
            elif table.mover == mover:  # the crew may still double
                self._rolling[key] = rolling

    def forget(self, key: TableKey) -> None:
        self._newest.pop(key, None)
        self._rolling.pop(key, None)

    async def _retire(self, turn: _Turn) -> None:
        """Only for tidiness, since a stale button changes nothing."""
        if turn.press and self._time.now() < turn.press.expires_at.timestamp():
            await turn.press.edit_original_response(view=None)
        else:
            await turn.message.edit(view=None)
