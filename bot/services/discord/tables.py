"""A table on Discord: its card in the channel, and its thread with one message for each turn."""

import contextlib
import logging
from dataclasses import replace

import discord

from bot.chat.clubs import Clubs
from bot.chat.message import line, one_line, said
from bot.chat.posts import Post
from bot.chat.view import TableView
from bot.runtime.time import Time
from bot.services.discord import buttons, markdown, permissions
from bot.services.discord.places import Place, Places
from bot.services.discord.sending import QUIET_MINUTES, Code, Hindered, Sender, nonce

log = logging.getLogger(__name__)

_MAX_THREAD_NAME = 100
_OPEN, _CLOSED = discord.Colour(0x2E7D5B), discord.Colour(0x80848E)


class Tables:
    def __init__(self, clubs: Clubs, places: Places, sender: Sender, time: Time) -> None:
        self._clubs, self._places, self._sender, self._time = clubs, places, sender, time
        self._turns: dict[tuple[str, int], discord.Message] = {}  # the one whose buttons are live
        self._presses: dict[tuple[str, int], discord.Interaction] = {}  # the last on that message
        self._told: set[tuple[str, int]] = set()  # that it is held up

    async def card(self, guild: discord.Guild, post: Post, table: TableView) -> discord.Message | None:
        club, key = post.club, (post.club, table.number)
        if table.phase == "closed" and not self._places.of(*key):
            return None
        channel, place = await self.channel(guild, post, table)
        (view,) = buttons.views(buttons.rows(post.message.choices), table.number)
        card = None
        if place.card:
            embed = _face(post, table, place)
            with contextlib.suppress(discord.NotFound):
                card = await channel.get_partial_message(place.card).edit(embed=embed, view=view)
        if table.phase == "closed":
            await self._places.forget(*key)
            self._turns.pop(key, None)
            self._presses.pop(key, None)
            return card
        if card is None:
            embed = _face(post, table, replace(place, card=0))
            card = await channel.send(embed=embed, view=view, nonce=nonce(post.key, channel.id))
            place = await self._places.keep(*key, replace(place, card=card.id))
            await self._places.lobbies.put(club, channel.id)
        if not place.thread:
            await self._new_thread(channel, post, table, place, card)
        return card

    async def say(
        self, guild: discord.Guild, post: Post, table: TableView, seconds_left: float | None
    ) -> discord.Message:
        key = (post.club, table.number)
        channel, place = await self.channel(guild, post, table)
        if not place.thread and table.phase == "closed":
            return await self._sender.send(channel.id, post)
        notes = (
            [f"Time runs out <t:{int(self._time.now() + seconds_left)}:R>"]
            if seconds_left is not None
            else []
        )
        if post.message.prompt and place.team and place.game == table.game:
            notes.append(f"[Team chat](<{markdown.address(post.club, place.team)}>)")
        footer = f"-# {' · '.join(notes)}" * bool(notes)
        sent = None
        if place.thread:
            with contextlib.suppress(discord.NotFound):
                sent = await self._sender.send(place.thread, post, footer=footer)
        if sent is None:
            thread = await self._new_thread(channel, post, table, place)
            sent = await self._sender.send(thread, post, footer=footer)
        if post.kind == "turn":
            await self._retire_buttons(key, sent)
            if post.message.choices:
                self._turns[key] = sent
        return sent

    def pressed(self, club: str, table: int, interaction: discord.Interaction) -> None:
        """A press on a turn's message lets us edit it later, at no cost to the bot's rate limit."""
        turn = self._turns.get((club, table))
        if turn and interaction.message and interaction.message.id == turn.id:
            self._presses[club, table] = interaction

    def trouble(self, guild: discord.Guild, table: TableView) -> str:
        """What keeps a table from being shown, if anything does."""
        channel = self._home(guild, table)
        if why := permissions.unfit(channel, guild.me):
            return f"Table {table.number} waits, with its clocks stopped. {why}"
        return ""

    async def channel(
        self, guild: discord.Guild, post: Post, table: TableView
    ) -> tuple[discord.TextChannel, Place]:
        """Permissions are checked here first, because Discord bans a bot that is refused too often."""
        key, channel = (post.club, table.number), self._home(guild, table)
        if (trouble := self.trouble(guild, table)) or channel is None:
            if channel and key not in self._told and channel.permissions_for(guild.me).send_messages:
                self._told.add(key)
                await self._sender.send(channel.id, post, said(trouble))
            raise Hindered(trouble)
        self._told.discard(key)
        place = self._places.of(*key)
        return channel, place if place and place.channel == channel.id else Place(channel.id)

    def _home(self, guild: discord.Guild, table: TableView) -> discord.TextChannel | None:
        """Its channel or, once that has been deleted, the best of the others."""
        place = self._places.of(str(guild.id), table.number)
        channel = guild.get_channel(place.channel if place else int(table.channel))
        if isinstance(channel, discord.TextChannel):
            return channel
        chosen = [guild.get_channel(int(id)) for id in self._clubs.settings(str(guild.id)).channels]
        return next(iter(permissions.fit_for_tables([*chosen, *permissions.public(guild)], guild.me)), None)

    async def _new_thread(
        self,
        channel: discord.TextChannel,
        post: Post,
        table: TableView,
        place: Place,
        card: discord.Message | None = None,
    ) -> int:
        name = one_line(table.label, _MAX_THREAD_NAME)
        try:
            made = await channel.create_thread(
                name=name,
                message=card,
                type=discord.ChannelType.public_thread,
                auto_archive_duration=QUIET_MINUTES,
            )
            thread = made.id
        except discord.HTTPException as error:
            if card and error.code == Code.HAS_A_THREAD:
                thread = card.id
            elif error.status == 400:  # the cap on active threads, or a name that AutoMod forbids
                thread = channel.id
                notice = line(
                    f"Table {table.number} is played here, because Discord made no thread for it:"
                    f" {error.text.rstrip('.')}. If the server has too many active threads, close some."
                )
                await self._sender.send(channel.id, post, said(notice))
            else:
                raise
        await self._places.keep(post.club, table.number, replace(place, thread=thread))
        return thread

    async def _retire_buttons(self, key: tuple[str, int], newest: discord.Message) -> None:
        """Only for tidiness, since a stale button changes nothing."""
        turn, press = self._turns.pop(key, None), self._presses.pop(key, None)
        try:
            if press and self._time.now() < press.expires_at.timestamp():
                await press.edit_original_response(view=None)
            elif turn and turn.id != newest.id:
                await turn.edit(view=None)
        except discord.HTTPException as error:
            log.debug("An old turn keeps its buttons: %s", error)


def _face(post: Post, table: TableView, place: Place) -> discord.Embed:
    """A thread that does not hang from the card is linked from it."""
    link = f"Played in <#{place.thread}>" * (place.thread not in (0, place.card, place.channel))
    (words,) = markdown.contents(post.message.lines, lambda _: None, link)
    return discord.Embed(description=words, colour=_CLOSED if table.phase == "closed" else _OPEN)
