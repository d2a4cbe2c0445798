"""A message as the one or more Discord messages that hold it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial

import discord
from discord import ui

from bot.chat.message import File, Message
from bot.chat.requests import Picker
from bot.services.discord.outbound import choices, markup
from bot.services.discord.places import Places

_MAX_ALT, _MAX_FILES = 1024, 10


@dataclass(frozen=True, slots=True)
class Page:
    content: str
    attached: tuple[File, ...] = ()
    view: ui.View = field(default_factory=choices.no_buttons)
    pinged: frozenset[str] = frozenset()

    @property
    def files(self) -> list[discord.File]:
        """New ones each time: sending uses them up."""
        return [
            discord.File(io.BytesIO(file.data), file.name, description=file.alt[:_MAX_ALT] or None)
            for file in self.attached
        ]

    @property
    def mentions(self) -> discord.AllowedMentions:
        users = [discord.Object(id) for id in self.pinged if f"<@{id}>" in self.content]
        return discord.AllowedMentions(everyone=False, roles=False, users=users, replied_user=False)


class Layout:
    def __init__(self, places: Places) -> None:
        self._places, self.questions = places, choices.Questions()

    def pages(
        self,
        club: str,
        message: Message,
        table: int | None,
        answering: str = "",
        *,
        footer: str = "",
        signature: str = "",
    ) -> list[Page]:
        """Its buttons mean `table`, unless it shows another. `answering` is the command that it answers."""
        table = message.table or table
        self.questions.remember(club, table, message.choices)
        in_place = {answering, choices.NEXT}
        if answering and message.table:  # a member's own copy of a table is played on where it is
            in_place |= {choice.command for choice in message.choices}
        views = choices.views(choices.rows(message.choices), table, in_place)
        return pages(message, partial(self._places.own_thread, club), views, footer, signature)

    def picker(self, club: str, picker: Picker, table: int | None) -> list[Page]:
        steps, rows = picker.message.choices, [*choices.rows(picker.message.choices), picker.controls]
        in_place = {choice.command for choice in (*steps, *picker.controls)}
        views = choices.views(rows, table, in_place, picker.plays)
        return pages(picker.message, partial(self._places.own_thread, club), views)


def pages(
    message: Message, threads: markup.Threads, views: Sequence[ui.View], footer: str = "", signature: str = ""
) -> list[Page]:
    """The files and the buttons come under the last of the words."""
    spans = (span for line in (*message.lines, *message.prompt) for span in line)
    pinged = frozenset(span.ref for span in spans if span.style == "mention")
    *first, last = markup.contents(message, threads, footer, signature)
    files = [message.files[n : n + _MAX_FILES] for n in range(0, len(message.files) or 1, _MAX_FILES)]
    return [
        *(Page(content, pinged=pinged) for content in first),
        Page(last, files[0], views[0], pinged),
        *(Page("", more) for more in files[1:]),
        *(Page("", view=view) for view in views[1:]),
    ]
