"""The connection to Discord: its events go to the clubs, and posts go to their channels."""

import contextlib
import logging
from collections.abc import Coroutine
from typing import Any

import discord

from bot.chat.clubs import Clubs
from bot.chat.posts import Post
from bot.chat.service import Shards, Undeliverable
from bot.runtime.tasks import Tasks
from bot.runtime.time import Time
from bot.services.discord import interactions, moderation, permissions, slash, standing
from bot.services.discord.places import Places
from bot.services.discord.sending import Hindered, Sender
from bot.services.discord.tables import Tables
from bot.services.discord.teams import Teams

log = logging.getLogger(__name__)

# The library warns at each start that it cannot speak in voice channels.
discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False


def shard_of(club: str, shards: Shards) -> int:
    return (int(club) >> 22) % shards.count


class Client(discord.AutoShardedClient):
    def __init__(self, clubs: Clubs, time: Time, shards: Shards) -> None:
        super().__init__(
            intents=permissions.INTENTS,
            shard_ids=list(shards.ids),
            shard_count=shards.count,
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.clubs, self.places, self.time = clubs, Places(clubs), time
        self.tasks = Tasks()
        self._shards = shards
        self.down = set(shards.ids)  # the shards that hear nothing just now
        self._sender = Sender(self, self.places)
        self._tables = Tables(clubs, self.places, self._sender, time)
        self._teams = Teams(self.places, self._sender)

    async def setup_hook(self) -> None:
        assert self.application_id
        await self.places.tidy()
        if not (slash.synced(self.clubs) and self.clubs.served()):
            print(*permissions.invitations(self.application_id), sep="\n", flush=True)
        await slash.sync(self, self.clubs)

    def server(self, club: str) -> discord.Guild | None:
        guild = self.get_guild(int(club))
        return guild if guild and not guild.unavailable else None

    async def deliver(self, post: Post, seconds_left: float | None) -> discord.Message | None:
        guild, table = self.server(post.club), post.table
        if guild is None:
            raise Hindered("The bot is not in that server. Its tables wait until it is invited again.")
        if post.to == "moderators":
            return await self._sender.send(await self._moderators_channel(guild), post)
        if table is None:
            return await self._sender.send(self._lobby(guild), post)
        if post.kind == "card":
            return await self._tables.card(guild, post, table)
        if post.lineup:
            await standing.call_the_roll(self.clubs, guild, table.members)
        if post.to == "table":
            return await self._tables.say(guild, post, table, seconds_left)
        channel, place = await self._tables.channel(guild, post, table)
        if post.to == "lobby":
            return await self._sender.send(channel.id, post)
        await self._teams.say(channel, place, post, table)
        return None

    def _lobby(self, guild: discord.Guild) -> int:
        """Where a table was last opened."""
        ids = [str(self.places.lobbies.get(str(guild.id), 0)), *self.clubs.settings(str(guild.id)).channels]
        if fit := permissions.fit_for_tables((guild.get_channel(int(id)) for id in ids), guild.me):
            return fit[0].id
        raise Undeliverable("the server has no channel for tables")

    async def _moderators_channel(self, guild: discord.Guild) -> int:
        id = int(self.clubs.settings(str(guild.id)).moderators_channel or 0)
        if not id:
            raise Undeliverable("no moderators' channel is set, so it waits in /reports or /flags")
        channel = guild.get_channel(id)
        if why := await permissions.unfit_for_moderators(channel, guild.me):
            raise Undeliverable(why)
        if why := permissions.unfit(channel, guild.me, permissions.POSTING):
            raise Hindered(why)
        return id

    def _start(self, work: Coroutine[Any, Any, None]) -> None:
        self.tasks.start(work)

    async def close(self) -> None:
        await self.tasks.stop()  # before the database closes
        await super().close()

    async def on_interaction(self, interaction: discord.Interaction) -> None:
        if guild := self.server(str(interaction.guild_id or 0)):
            self._start(
                interactions.Exchange(
                    self.clubs, self.places, self._tables, self.time, interaction, guild
                ).run()
            )
        else:
            self._start(interactions.turn_away(interaction))

    async def on_shard_ready(self, shard: int) -> None:
        """A new session, so whatever happened since the last one was missed."""
        self._start(self._catch_up(shard))
        await self.on_shard_resumed(shard)

    async def on_shard_resumed(self, shard: int) -> None:
        self.down.discard(shard)
        if not self.down:
            self._start(self._go_on())

    async def on_shard_disconnect(self, shard: int) -> None:
        self.down.add(shard)
        self.clubs.disconnected()

    async def on_ready(self) -> None:
        log.info("Discord: logged in as %s, in %d servers", self.user, len(self.guilds))

    async def _go_on(self) -> None:
        self.clubs.connected()

    async def _catch_up(self, shard: int) -> None:
        clubs = {
            club: self.server(club) for club in self.clubs.served() if shard_of(club, self._shards) == shard
        }
        for club, guild in clubs.items():
            for table in self.clubs.tables(club):
                # The library holds every active thread, so any other has been archived or deleted.
                if not (guild and guild.get_channel_or_thread(self.places.thread(club, table.number) or 0)):
                    self._show_again(int(club), table.number)
        for guild in filter(None, clubs.values()):
            with contextlib.suppress(discord.HTTPException):  # it is read again at the next start
                await standing.read_audit_log(self.clubs, guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        for table in self.clubs.tables(str(guild.id)):
            self._show_again(guild.id, table.number)

    on_guild_unavailable = on_guild_remove

    async def on_guild_join(self, guild: discord.Guild) -> None:
        if not self.down:  # it has been invited back
            await self.on_guild_remove(guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        for number in self.places.tables_under(str(channel.guild.id), channel.id):
            self._show_again(channel.guild.id, number)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        club = str(event.guild_id)
        if (number := self.places.table_in(club, event.thread_id)) and (
            self.places.thread(club, number) == event.thread_id
        ):
            self._show_again(event.guild_id, number)

    async def on_raw_thread_update(self, event: discord.RawThreadUpdateEvent) -> None:
        """An archived thread refuses commands, so an open table's is opened again."""
        club, state = str(event.guild_id), event.data["thread_metadata"]
        number = self.places.table_in(club, event.thread_id)
        table = self.clubs.table(club, number) if number else None
        place = self.places.of(club, number) if number else None
        live = table and place and (place.thread == event.thread_id or place.game == table.game)
        if live and (state["archived"] or state.get("locked")):
            with contextlib.suppress(discord.HTTPException):  # the table's next post tries again
                await self._sender.shut(event.thread_id, False)

    async def on_member_ban(self, guild: discord.Guild, user: discord.abc.Snowflake) -> None:
        self._start(self.clubs.standing(str(guild.id), str(user.id), "banned"))

    async def on_member_unban(self, guild: discord.Guild, user: discord.abc.Snowflake) -> None:
        self._start(self.clubs.standing(str(guild.id), str(user.id), "active"))

    async def on_audit_log_entry_create(self, entry: discord.AuditLogEntry) -> None:
        self._start(standing.audited(self.clubs, entry))

    async def on_automod_action(self, hit: discord.AutoModAction) -> None:
        self._start(moderation.caught(self.clubs, hit, self.time.now()))

    def _show_again(self, guild: int, number: int) -> None:
        self._start(self.clubs.show_again(str(guild), number))
