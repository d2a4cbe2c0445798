"""A team's chat: a private thread for each game, which the box is never let into."""

import contextlib
from dataclasses import replace

import discord

from bot.chat.message import line, prose, said, strong
from bot.chat.posts import Post
from bot.chat.view import TableView
from bot.services.discord import permissions
from bot.services.discord.places import Place, Places
from bot.services.discord.sending import QUIET_MINUTES, Code, Sender


class Teams:
    def __init__(self, places: Places, sender: Sender) -> None:
        self._places, self._sender = places, sender

    async def say(self, channel: discord.TextChannel, place: Place, post: Post, table: TableView) -> None:
        try:
            await self._say(channel, place, post, table)
        except discord.NotFound as error:
            if error.code != Code.UNKNOWN_CHANNEL:
                raise
            await self._say(channel, await self._keep(post, table, _without_team(place)), post, table)

    async def _say(self, channel: discord.TextChannel, place: Place, post: Post, table: TableView) -> None:
        if place.team and (post.kind == "disband" or place.game != table.game):
            if post.kind == "disband":
                await self._sender.send(place.team, post)
            await self._sender.shut(place.team)
            place = await self._keep(post, table, _without_team(place))
        if post.kind == "disband" or not (place.team or len(table.team) > 1):
            return
        if not place.team:
            place = await self._new_thread(channel, place, post, table)
            if not place.team:
                return
        place = await self._admit(place, post, table)
        overheard = await self._overheard(channel, place, table)
        if post.message.lines and not (overheard and post.kind == "note"):
            await self._sender.send(place.team, post)
        if overheard and not place.exposed:
            warning = line(
                strong(table.members[table.box or ""]),
                prose(" is the box, and has Manage Threads or Administrator, so can read this thread."),
                " Suggestions stay behind the Suggestions button under the board.",
            )
            await self._sender.send(place.team, post, said(warning))
        if overheard != place.exposed:
            await self._keep(post, table, replace(place, exposed=overheard))

    async def _new_thread(
        self, channel: discord.TextChannel, place: Place, post: Post, table: TableView
    ) -> Place:
        try:
            thread = await channel.create_thread(
                name=f"Team of table {table.number}, game {table.game}",
                type=discord.ChannelType.private_thread,
                invitable=False,
                auto_archive_duration=QUIET_MINUTES,
            )
        except discord.HTTPException as error:
            if error.status != 400:
                raise
            if post.kind == "gather" and post.message.lines:
                notice = line(
                    f"The team has no chat in this game: {error.text.rstrip('.')}. Use the Suggestions"
                    " button under the board. If the server has too many active threads, close some."
                )
                await self._sender.send(place.thread or channel.id, post, said(notice))
            return place
        return await self._keep(post, table, replace(place, team=thread.id, game=table.game or ""))

    async def _admit(self, place: Place, post: Post, table: TableView) -> Place:
        """Leaves exactly the team in the thread."""
        if place.teammates == table.team:
            return place
        for member in set(place.teammates) - set(table.team):
            with contextlib.suppress(discord.NotFound):
                await self._sender.client.http.remove_user_from_thread(place.team, member)
        for member in table.team:
            if member not in place.teammates:
                try:
                    await self._sender.client.http.add_user_to_thread(place.team, member)
                except (discord.NotFound, discord.Forbidden) as error:  # gone, or shut out of the channel
                    if error.code == Code.UNKNOWN_CHANNEL:
                        raise
        return await self._keep(post, table, replace(place, teammates=table.team))

    async def _overheard(self, channel: discord.TextChannel, place: Place, table: TableView) -> bool:
        """Whether the box can read the thread by right. A box that has been added to it is put out.

        It is asked before each post, because without the members intent Discord announces neither.
        """
        box = await permissions.find_member(channel.guild, table.box) if table.box in table.members else None
        if box is None:
            return False
        with contextlib.suppress(discord.NotFound):
            await self._sender.client.http.remove_user_from_thread(place.team, box.id)
        return channel.permissions_for(box).manage_threads

    async def _keep(self, post: Post, table: TableView, place: Place) -> Place:
        return await self._places.keep(post.club, table.number, place)


def _without_team(place: Place) -> Place:
    return Place(place.channel, place.card, place.thread)
