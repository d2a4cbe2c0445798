"""Discord as a chat service."""

import asyncio
import logging
import re

import aiohttp
import discord

from bot.chat.clubs import Clubs
from bot.chat.posts import Post, Receipt
from bot.chat.requests import Member, Quoted
from bot.chat.service import Finding, Sanction, Service, Shards, Undeliverable
from bot.config import Config
from bot.runtime.world import World
from bot.services.discord import checkup, markdown, moderation, permissions
from bot.services.discord.client import Client, shard_of
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_BAD_TOKEN = (
    "Discord refused the token. In the Developer Portal, open your application's Bot page, press Reset Token,"
    " and put the new one in DISCORD_TOKEN or discord.token."
)
_UNREACHABLE = (OSError, aiohttp.ClientError, discord.DiscordServerError, discord.GatewayNotFound)
_SHARDING_REQUIRED = 4011


class DiscordService(Service):
    name = "discord"

    def __init__(self, config: Config, world: World, shards: Shards = Shards()) -> None:  # noqa: B008
        token = config.discord.token
        self._token = token.get_secret_value().strip().removeprefix("Bot ") if token else ""
        self._world, self._shards = world, shards
        self._client: Client

    def client(self, clubs: Clubs) -> Client:
        """A new one, not yet logged in, which this service uses from now on."""
        self._client = Client(clubs, self._world.time, self._shards)
        return self._client

    async def run(self, clubs: Clubs) -> None:
        """Once it has logged in, the library mends every break by itself."""
        waits = self._world.retry.waits()
        while True:
            try:
                async with self.client(clubs) as client:
                    await self._log_in(client)
                    return await client.connect()
            except discord.ConnectionClosed as error:
                if error.code == _SHARDING_REQUIRED:
                    raise Refusal("The bot is in too many servers for its shards. Use --shards.") from None
                raise Refusal(f"Discord ended the connection with code {error.code}. {_BAD_TOKEN}") from None
            except _UNREACHABLE as error:
                log.warning("Discord cannot be reached, and will be tried again: %r", error)
            await asyncio.sleep(next(waits))

    async def examine(self, clubs: Clubs) -> list[Finding]:
        try:
            async with discord.Client(intents=permissions.INTENTS) as client:
                await self._log_in(client)
                return await checkup.findings(client, clubs)
        except Refusal as refusal:
            return [Finding(str(refusal), fault=True)]
        except (*_UNREACHABLE, discord.HTTPException) as error:
            return [Finding(f"Discord cannot be reached: {error}", fault=True)]

    async def _log_in(self, client: discord.Client) -> None:
        if not re.fullmatch(r"[!-~]+", self._token):
            raise Refusal(_BAD_TOKEN)
        try:
            await client.login(self._token)
        except discord.LoginFailure:
            raise Refusal(_BAD_TOKEN) from None

    async def deliver(self, post: Post, seconds_left: float | None) -> Receipt:
        try:
            message = await self._client.deliver(post, seconds_left)
        except discord.HTTPException as error:
            # A mere note that Discord will never take must not hold up its table.
            if post.kind == "note" and error.status in (400, 413):
                raise Undeliverable(str(error)) from None
            raise
        if message is None:
            return Receipt("")
        return Receipt(str(message.id), markdown.address(post.club, message.channel.id, message.id))

    @property
    def shards(self) -> Shards:
        return self._shards

    def owns(self, club: str) -> bool:
        return shard_of(club, self._shards) in self._shards.ids

    async def listening(self) -> bool:
        return not self._client.down

    def check_lobby(self, club: str, channel: str) -> None:
        guild = self._server(club)
        if why := permissions.unfit(guild.get_channel(int(channel)), guild.me):
            chosen = self._client.clubs.settings(club).channels
            fit = [] if chosen else permissions.fit_for_tables(permissions.public(guild), guild.me)
            raise Refusal(why + (f" Tables can be opened in #{fit[0].name}." if fit else ""))

    async def channel(self, club: str, text: str, *, private: bool) -> str:
        guild = self._server(club)
        if not private and text in self._client.clubs.settings(club).channels:
            return text  # it is being taken away, perhaps because it is no longer fit
        channel = guild.get_channel(int(text)) if text.isdecimal() else None
        why = await permissions.unfit_for_moderators(channel, guild.me) if private else ""
        if why := why or permissions.unfit(
            channel, guild.me, permissions.POSTING if private else permissions.PLAY
        ):
            raise Refusal(why)
        return text

    async def fetch(self, club: str, link: str, reader: Member) -> Quoted:
        return await moderation.fetch(self._server(club), link, reader, self._client.clubs.settings(club))

    async def sanction(self, club: str, moderator: Member, sanction: Sanction) -> None:
        await moderation.carry_out(self._server(club), moderator, sanction, self._world.time.now())

    def _server(self, club: str) -> discord.Guild:
        if guild := self._client.server(club):
            return guild
        raise Refusal("Discord cannot reach this server just now. Try again shortly.")
