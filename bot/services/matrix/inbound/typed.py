"""The command in a message, as clients really send it: under a quotation, after a name, with pills in it."""

import html
import re

from bot import commands
from bot.commands import Command
from bot.services.matrix import links
from bot.services.matrix.client.events import Event, text

_SPOKEN = ("m.text", "m.file", "m.image")  # a file's caption may be a command; a notice is another bot's
_PILL = re.compile(r"""<a\s[^<>]{0,200}?href=["']([^"'<>]{1,500})["'][^<>]{0,200}>([^<]{1,200})</a>""")
_MOST_PILLS = 10


def command_in(event: Event, names: tuple[str, ...]) -> tuple[str, str] | None:
    """A command word, anybody's, and what follows it. `names` are those that the bot may be addressed by."""
    if event.type != "m.room.message" or event.content.get("msgtype") not in _SPOKEN:
        return None
    if event.related("m.replace"):
        return None
    addressed = "|".join(map(re.escape, names))
    words = commands.split(re.sub(rf"^@?(?:{addressed})[:,]?\s+", "", event.body, flags=re.IGNORECASE))
    if words and (command := commands.find(words[0])):
        return command.name, _with_ids(command, words[1], event)
    return words


def slip_for(word: str) -> Command | None:
    """The turn's command that a word is a slip of the thumb for: the same letters, swapped or doubled."""
    return next((c for c in commands.every() if c.cost is None and set(c.name) == set(word)), None)


def _with_ids(command: Command, typed: str, event: Event) -> str:
    """A pill is only a name in the plain text. The rest is not taken from the HTML, which eats a play's *."""
    takes_member = any(argument.kind == "member" for argument in command.arguments)
    markup = text(event.content, "formatted_body").rpartition("</mx-reply>")[2]
    done = ""
    for href, label in _PILL.findall(markup)[:_MOST_PILLS]:
        href, label = html.unescape(href), html.unescape(label)
        ids = links.read(href)
        if not ids or (ids[0].startswith("@") and not takes_member):
            continue
        forms = (f"[{label}]({href})", href, ids[0], f"@{label}", label)
        if form := next((form for form in forms if form in typed), None):
            before, _, typed = typed.partition(form)
            done += before + (ids[0] if len(ids) == 1 else href)
            typed = re.sub(r"^:(?!\S)", "", typed)
    return done + typed
