"""A message's choices, where there are no buttons: a few are reactions, and the rest are commands to type."""

import contextlib
import re

from bot import commands
from bot.chat.message import Choice, Line, Message, Span, line
from bot.services.matrix.client.homeserver import Json
from engine.refusal import Refusal

# Not the thumbs: people use those to say "nice one", and that must not take a cube.
REACTIONS = {
    "🎲": "roll",
    "⏫": "double",
    "✅": "take",
    "❌": "drop",
    "🪑": "sit",
    "⏩": "next",
    "🔍": "review",
}
NUMBERS = {f"{n}\u20e3": str(n) for n in range(1, 10)}  # keycaps, for choices whose label is a number


def reactions(message: Message) -> dict[str, Choice]:
    """A command that is offered in several ways gets one only in a turn, whose first way is the usual."""
    found = {key: choice for key, n in NUMBERS.items() for choice in message.choices if choice.label == n}
    for key, command in REACTIONS.items():
        ways = [choice for choice in message.choices if choice.command == command]
        if len(ways) == 1 or (ways and ways[0].decision):
            found[key] = ways[0]
    return found


def meanings(message: Message) -> Json:
    return {
        key: {"command": choice.command, "args": choice.args, "decision": choice.decision}
        for key, choice in reactions(message).items()
    }


def to_tap(message: Message) -> list[str]:
    """The reactions that the bot adds. It leaves out any that would be costly to tap by mistake."""
    return [_emoji(key) for key, choice in reactions(message).items() if not choice.question]


def hints(message: Message, club: str = "") -> list[Line]:
    """How to make each choice that the text does not spell out. `club` is to be named in each command."""
    spans = [span for part in (*message.lines, *message.prompt, message.how, *message.small) for span in part]
    said = {span.text.lower() for span in spans if span.style == "command" and not club}
    said |= {text.split()[0] for text in said}
    # A choice with a blank argument opens a picker, where there are buttons.
    typable = [choice for choice in message.choices if all(choice.args.values())]
    # The first number's command shows how to type the others.
    unsaid = {_typed(c, club): c for c in typable if c.label == "1" or c.label not in NUMBERS.values()}
    typed = [_hint(choice, text) for text, choice in unsaid.items() if not {text.lower(), _bare(text)} & said]
    offered = [
        line(_emoji(key), "" if key in NUMBERS else f" {choice.label.lower()}")
        for key, choice in reactions(message).items()
    ]
    return [_joined(start, parts) for start, parts in (("React: ", offered), ("Also: ", typed)) if parts]


def _emoji(key: str) -> str:
    """As clients write it. Keys are compared without this selector, which some of them leave out."""
    return key.replace("\u20e3", "\ufe0f\u20e3")


def _bare(typed: str) -> str:
    """Without the table, which a button must name and a reply need not."""
    return re.sub(r" table:\d+$", "", typed.lower())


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
