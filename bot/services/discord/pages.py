"""A message as the one or more Discord messages that hold it."""

import io
from collections.abc import Sequence
from dataclasses import dataclass, field

import discord
from discord import ui

from bot.chat.message import File, Message
from bot.services.discord import buttons, markdown

_MAX_ALT, _MAX_FILES = 1024, 10


@dataclass(frozen=True, slots=True)
class Page:
    content: str
    attached: tuple[File, ...] = ()
    view: ui.View = field(default_factory=buttons.no_buttons)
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


def pages(
    message: Message, threads: markdown.Threads, views: Sequence[ui.View], footer: str = ""
) -> list[Page]:
    """The files and the buttons come under the last of the words."""
    spans = (span for line in (*message.lines, *message.prompt) for span in line)
    pinged = frozenset(span.ref for span in spans if span.style == "mention")
    *first, last = markdown.contents(message.lines, threads, footer, message.prompt)
    files = [message.files[n : n + _MAX_FILES] for n in range(0, len(message.files) or 1, _MAX_FILES)]
    return [
        *(Page(content, pinged=pinged) for content in first),
        Page(last, files[0], views[0], pinged),
        *(Page("", more) for more in files[1:]),
        *(Page("", view=view) for view in views[1:]),
    ]
