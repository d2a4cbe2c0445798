"""Answering one interaction: at once, to the right eyes, and with nothing left over."""

from collections.abc import Sequence

import discord

from bot.services.discord.pages import Page


class Answer:
    """Discord wants to know within three seconds whether an answer is public, before anybody can know."""

    def __init__(self, interaction: discord.Interaction) -> None:
        self._interaction = interaction
        # The message that the answer may replace: "thinking…", or the one whose button was pressed.
        self._held_public: bool | None = None
        self._thinking = False

    async def think(self, *, public: bool) -> None:
        await self._interaction.response.defer(ephemeral=not public, thinking=True)
        self._held_public, self._thinking = public, True

    async def acknowledge(self, *, in_place: bool) -> None:
        """For a press, which needs no sign that it is being dealt with."""
        interaction, message = self._interaction, self._interaction.message
        await interaction.response.defer()
        asker = message.interaction_metadata.user if message and message.interaction_metadata else None
        if in_place and message and (message.flags.ephemeral or asker == interaction.user):
            self._held_public = not message.flags.ephemeral

    @property
    def may_be_public(self) -> bool:
        """A page is public only in place of the asker's own public one."""
        return self._held_public is True

    async def give(self, pages: Sequence[Page], *, public: bool = False, beside: bool = False) -> None:
        """`beside` leaves the pressed message as it is, as a refusal should."""
        interaction, rest = self._interaction, list(pages)
        if self._held_public == public and (self._thinking or not beside):
            page = rest.pop(0)
            await interaction.edit_original_response(
                content=page.content, attachments=page.files, view=page.view, allowed_mentions=page.mentions
            )
        elif self._thinking:
            # Until it has been edited, a follow-up would take its place, and be as public as it is.
            await interaction.edit_original_response(content="…")
            await interaction.delete_original_response()
        self._held_public, self._thinking = None, False
        for page in rest:
            await interaction.followup.send(
                page.content,
                files=page.files,
                view=page.view,
                allowed_mentions=page.mentions,
                ephemeral=not public,
            )

    async def withdraw(self) -> None:
        """There is nothing to say: the table speaks for itself. A private message has done its work."""
        message = self._interaction.message
        if self._thinking or (message and message.flags.ephemeral):
            await self._interaction.delete_original_response()
