"""What members do: slash commands, presses, forms and the message menu, each turned into a request."""

import contextlib
import logging
from collections.abc import Mapping
from dataclasses import replace
from typing import Any, cast

import discord
from discord import InteractionType

from bot import commands
from bot.chat.clubs import Clubs
from bot.chat.message import Message, Span, line, prose, said
from bot.chat.requests import Reply, Request, Upload
from bot.runtime.time import Time
from bot.services.discord import buttons, forms, moderation, permissions, slash, standing
from bot.services.discord.answers import Answer
from bot.services.discord.pages import Page, pages
from bot.services.discord.places import Places
from bot.services.discord.tables import Tables
from engine.refusal import Refusal

log = logging.getLogger(__name__)

_FAILED = "My answer did not get through. See whether it was done, and if not, try again."


class Exchange:
    """One interaction in a server, from its arrival to its answer."""

    def __init__(
        self,
        clubs: Clubs,
        places: Places,
        tables: Tables,
        time: Time,
        interaction: discord.Interaction,
        guild: discord.Guild,
    ) -> None:
        self._clubs, self._places, self._tables, self._time = clubs, places, tables, time
        self._interaction, self._guild, self._answer = interaction, guild, Answer(interaction)
        self._data = cast(Mapping[str, Any], interaction.data)
        club, channel = str(guild.id), interaction.channel
        self._request = Request(
            club=club,
            member=permissions.as_member(interaction.user, clubs.settings(club)),
            command=self._data.get("name", ""),
            sent_at=time.steady(),
            table=places.table_in(club, interaction.channel_id),
            channel=str(channel.parent_id if isinstance(channel, discord.Thread) else interaction.channel_id),
        )

    async def run(self) -> None:
        """If Discord will not take the first answer, the member sees a failure, so nothing is carried out."""
        try:
            match self._interaction.type:
                case InteractionType.autocomplete:
                    await slash.complete(self._interaction, self._clubs, self._request)
                case InteractionType.application_command if "target_id" in self._data:
                    await self._report()
                case InteractionType.application_command:
                    await self._slash()
                case InteractionType.component | InteractionType.modal_submit:
                    await self._press()
        except Exception as error:
            is_a_bug = not isinstance(error, discord.HTTPException | OSError)
            log.warning("An interaction failed: %r", error, exc_info=is_a_bug)
            if self._interaction.response.is_done():
                with contextlib.suppress(discord.HTTPException, OSError):
                    await self._answer.give([Page(_FAILED)], beside=True)

    async def _slash(self) -> None:
        command = commands.find(self._request.command)
        await self._answer.think(public=bool(command and command.public))
        files = self._data.get("resolved", {}).get("attachments", {}).values()
        file = next((discord.Attachment(data=f, state=self._interaction._state) for f in files), None)
        upload = Upload(file.filename, file.size, file.read) if file else None
        args = slash.arguments(command, self._data) if command else {}
        await self._carry_out(replace(self._request, args=args, upload=upload))

    async def _report(self) -> None:
        await self._answer.think(public=False)
        data = self._data["resolved"]["messages"][self._data["target_id"]]
        channel = cast(discord.TextChannel, self._interaction.channel)
        message = discord.Message(state=self._interaction._state, channel=channel, data=data)
        author = await permissions.find_member(self._guild, message.author.id) or message.author
        quoted = moderation.quoted(message, author, self._clubs.settings(self._request.club))
        await self._carry_out(replace(self._request, command="report", quoted=quoted))

    async def _press(self) -> None:
        press = buttons.pressed(self._data["custom_id"], self._data.get("values", ()))
        command = press and commands.find(press.choice.command)
        if not press or not command:
            await self._interaction.response.send_message("That button is from an older bot.", ephemeral=True)
            return
        choice, args = press.choice, press.choice.args | forms.filled_in(self._data)
        table = press.table or self._request.table
        request = replace(
            self._request, command=command.name, args=args, decision=choice.decision, table=table
        )
        asks = any(argument.required and argument.name not in args for argument in command.arguments)
        if asks and command.arguments[0].kind != "play":
            await self._interaction.response.send_modal(forms.form(command, press))
            return
        if command.cost == "studies" and not press.in_place:
            await self._answer.think(public=command.public)
        else:
            await self._answer.acknowledge(in_place=press.in_place)
            if table:
                self._tables.pressed(request.club, table, self._interaction)
        if asks:
            await self._pick(request)
        else:
            await self._carry_out(request, turns_page=press.in_place)

    async def _pick(self, request: Request) -> None:
        try:
            shown = await self._clubs.pick(request)
        except Refusal as refusal:
            await self._give(request, Reply(False, said(str(refusal))))
            return
        rows = [*buttons.rows(shown.message.choices), shown.controls]
        views = buttons.views(rows, request.table, request.command, shown.plays)
        await self._answer.give(pages(shown.message, lambda _: None, views))

    async def _carry_out(self, request: Request, *, turns_page: bool = False) -> None:
        command, chat = commands.find(request.command), self._team_chat(request)
        if request.command == "team" and chat == 0:
            reply = Reply(False, said("The team has no chat that is hidden from the box."))
        else:
            reply = await self._clubs.request(request)
        if (
            await standing.pardoned(self._clubs, self._guild, request.member, self._time.now())
            and not reply.ok
        ):
            reply = await self._clubs.request(request)
        if reply.ok and command and command.discreet and chat != self._interaction.channel_id:
            where = (
                line("in ", Span("its chat", "channel", str(chat)))
                if chat
                else "behind the Suggestions button"
            )
            reply = Reply(True, reply.message or said(line("The team finds it ", where, ".")))
        if turns_page and not self._answer.may_be_public:
            reply = replace(reply, public=False)
        await self._give(request, reply)

    def _team_chat(self, request: Request) -> int | None:
        """The asker's: 0 if their team has none that the box cannot read, and None if they have no team."""
        table = self._clubs.table_meant(request.club, request.member.id)
        if table is None or request.member.id not in table.team:
            return None
        place = self._places.of(request.club, table.number)
        return place.team if place and not place.exposed else 0

    async def _give(self, request: Request, reply: Reply) -> None:
        club, message = request.club, reply.message
        table = self._clubs.table_meant(club, request.member.id)
        if table and (trouble := self._tables.trouble(self._guild, table)):
            message = message or Message()
            message = replace(message, prompt=(*message.prompt, prose(trouble)))
        if message is None:
            await self._answer.withdraw()
            return
        if table and any(span.style == "table" for row in message.lines for span in row):
            await self._places.made(club, table.number)
        views = buttons.views(buttons.rows(message.choices), request.table, request.command)
        shown = pages(message, lambda number: self._places.thread(club, number), views)
        await self._answer.give(shown, public=reply.public, beside=not reply.ok)


async def turn_away(interaction: discord.Interaction) -> None:
    """For a direct message, or a server that has the commands but not the bot."""
    if interaction.type is InteractionType.autocomplete:
        await interaction.response.autocomplete([])
        return
    link = permissions.invite(interaction.application_id)
    await interaction.response.send_message(
        f"A club is a server that I am in. Type `/help` in one, or [add me to yours](<{link}>).",
        ephemeral=True,
    )
