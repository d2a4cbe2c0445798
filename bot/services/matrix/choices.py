"""A message's choices, where there are no buttons: four are reactions, and the rest are commands to type."""

import contextlib

from bot import commands
from bot.chat.message import Choice, Line, Message, Span, line
from bot.services.matrix.homeserver import Json
from engine.refusal import Refusal

# Not the thumbs: people use those to say "nice one", and that must not take a cube.
REACTIONS = {"🎲": "roll", "⏫": "double", "✅": "take", "❌": "drop"}
# A board carries what its reactions mean, so they work after a restart, and nothing has to be stored.
FIELD = "chouette.reactions"


def reactions(message: Message) -> Json:
    offered: Json = {}
    for key, command in REACTIONS.items():
        if choice := next((choice for choice in message.choices if choice.command == command), None):
            offered[key] = {"command": command, "args": choice.args, "decision": choice.decision}
    return offered


def hints(message: Message, club: str = "") -> list[Line]:
    """How to make each choice that the text does not spell out. `club` is to be named in each command."""
    spans = [span for part in (*message.lines, *message.prompt) for span in part]
    said = {span.text.lower() for span in spans if span.style == "command" and not club}
    said |= {text.split()[0] for text in said}
    unsaid = {_typed(choice, club): choice for choice in message.choices}
    typed = [_hint(choice, text) for text, choice in unsaid.items() if text.lower() not in said]
    offered = [
        line(f"{key} {' '.join([meant['command'], *meant['args'].values()])}")
        for key, meant in reactions(message).items()
    ]
    return [_joined(start, parts) for start, parts in (("React: ", offered), ("Also: ", typed)) if parts]


def _joined(start: str, parts: list[Line]) -> Line:
    return line(*(line(" · " if n else start, part) for n, part in enumerate(parts)))


def _hint(choice: Choice, typed: str) -> Line:
    """The label too, if it says more than the command does."""
    plain = set(choice.label.lower().split()) <= {"a", "at", *typed.lower().split()}
    return line("" if plain else f"{choice.label}: ", Span(typed, "command"))


def _typed(choice: Choice, club: str) -> str:
    """The shortest line that means the same as the choice."""
    named = {name: f'{name}:"{v}"' if " " in v else f"{name}:{v}" for name, v in choice.args.items()}
    words = " ".join(named.values())
    if command := commands.find(choice.command):
        given = [argument for argument in command.arguments if argument.name in named]
        bare = " ".join((named if argument.named_only else choice.args)[argument.name] for argument in given)
        with contextlib.suppress(Refusal):
            if command.bind(bare, {}) == command.bind("", choice.args):
                words = bare
    return " ".join(filter(None, (choice.command, club, words)))
