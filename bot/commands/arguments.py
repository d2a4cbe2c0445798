"""A command's arguments, and how typed words or named values become them."""

import difflib
import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

from bot.chat.message import one_line
from engine.refusal import Refusal

MAX_TYPED = 1000

# "text" and "play" take all the words that are left, and so does a "member" that comes last.
# A "member", "channel" or "role" is the service's id or a name. A "file" is the request's upload.
Kind = Literal[
    "word",
    "text",
    "play",
    "integer",
    "number",
    "switch",
    "link",
    "member",
    "channel",
    "role",
    "file",
    "clock",
]
_SWITCH = dict.fromkeys(["on", "yes", "true"], True) | dict.fromkeys(["off", "no", "false"], False)
_SPELLINGS = {"h2h": "headtohead", "bg": "backgammon"}


@dataclass(frozen=True, slots=True)
class Argument:
    name: str
    help: str
    kind: Kind = "word"
    choices: tuple[str, ...] = ()
    required: bool = False
    named_only: bool = False

    @property
    def usage(self) -> str:
        values = "on|off" if self.kind == "switch" else "|".join(self.choices)
        if self.named_only:
            return f"[{self.name}:{values or '…'}]"
        return self.name.upper() if self.required else f"[{values or self.name}]"

    def completes(self, group: str) -> bool:
        """Whether the club offers its values. In play a member may be a practice bot, or "all"."""
        return (
            self.kind == "play"
            or self.name in ("table", "command")
            or (self.kind, group) == ("member", "play")
        )

    def value(self, text: str) -> object:
        """What `text` means for this argument, or None if it is not of its kind."""
        if self.choices:
            return next((choice for choice in self.choices if _bare(choice) == _bare(text)), None)
        match self.kind:
            case "integer":
                return int(text.lstrip("#")) if re.fullmatch(r"#?[-+]?[0-9]{1,9}", text) else None
            case "number":
                number = (
                    float(text.replace(",", ".")) if re.fullmatch(r"-?[0-9]*[.,]?[0-9]+", text) else math.inf
                )
                return number if math.isfinite(number) else None
            case "switch":
                return _SWITCH.get(text.lower())
            case "link":
                return text.strip("<>") if re.match(r"<?(https?://|matrix:|\$)", text) else None
        return text

    def refusal(self, text: str) -> Refusal:
        kinds = {"integer": "a whole number", "number": "a number", "switch": "on or off", "link": "a link"}
        if len(self.choices) == 1:
            return Refusal(f"I do not understand “{one_line(text, 30)}” there.")
        *others, last = self.choices or [kinds[self.kind]]
        wanted = f"{', '.join(others)} or {last}" if others else last
        return Refusal(f"For `{self.name}`, give {wanted}, not “{one_line(text, 30)}”.")


SWITCH = Argument("setting", "on if left out", "switch")
# The dispatcher takes this one, and the handler finds it as the request's table.
TABLE = Argument("table", "Which table, if you sit at several", "integer", named_only=True)


def bind(arguments: Sequence[Argument], typed: str, named: Mapping[str, str]) -> dict[str, object]:
    """Typed words come in the arguments' order, or by name. One that is optional may be skipped."""
    if len(typed) > MAX_TYPED or any(len(value) > MAX_TYPED for value in named.values()):
        raise Refusal(f"That is too long: a command holds at most {MAX_TYPED:,} characters.")
    known = {argument.name: argument for argument in arguments if argument.kind != "file"}
    words, texts = _split(known, _printable(typed))
    texts |= {
        name: _printable(text).strip()
        for name, text in named.items()
        if name in known and _printable(text).strip()
    }
    free = [argument for argument in known.values() if argument.name not in texts and not argument.named_only]
    while words:
        fitting = [argument for argument in free if argument.value(words[0]) is not None]
        if not fitting:
            raise (
                free[0].refusal(words[0])
                if free
                else Refusal(f"“{one_line(words[0], 30)}” is one word too many.")
            )
        argument = next((argument for argument in fitting if argument.choices), fitting[0])
        free.remove(argument)
        greedy = argument.kind in ("text", "play") or (argument.kind == "member" and not free)
        taken, words = (words, []) if greedy else (words[:1], words[1:])
        texts[argument.name] = _unquoted(" ".join(taken))
    values = {name: known[name].value(text) for name, text in texts.items()}
    for name, argument in known.items():
        if name in values and values[name] is None:
            raise argument.refusal(texts[name])
        if argument.required and name not in values:
            raise Refusal(f"Give the {name} too ({argument.help[0].lower()}{argument.help[1:]}).")
    return values


def _split(known: Mapping[str, Argument], typed: str) -> tuple[list[str], dict[str, str]]:
    """The loose words, and the values given as `name:value`."""
    tokens = re.findall(r"""(?:\w+:)?["“][^"”]*["”](?!\S)|\S+""", typed)
    words: list[str] = []
    named: dict[str, list[str]] = {}
    taking: Argument | None = None
    for token in tokens:
        name, colon, value = token.partition(":")
        # A position id may be pasted with its label, "ID: …", so a lone text argument has no name.
        if (
            colon
            and name.lower() in known
            and not (len(known.keys() - {"table"}) == 1 and name != name.lower() and name.lower() != "table")
        ):
            taking = known[name.lower()]
            named[taking.name] = [value] if value else []
        elif colon and value and (meant := _near_miss(name, known)):
            raise Refusal(f"There is no option “{name}”. Did you mean `{meant}:`?")
        elif taking and _wants_more(taking, named[taking.name]):
            named[taking.name].append(token)
        else:
            words.append(token)
    return words, {name: _unquoted(" ".join(value)) for name, value in named.items() if value}


def _wants_more(argument: Argument, words: list[str]) -> bool:
    if argument.kind == "clock":  # it may be typed with spaces: 12 hours + 3 days
        return not re.fullmatch(r"[a-z]+|.*\+.*[a-z]", " ".join(words), re.IGNORECASE)
    return argument.kind in ("text", "play") or not words


def _near_miss(name: str, known: Mapping[str, Argument]) -> str | None:
    """Or a misspelt rule would become part of a table's name, and the game be played without it."""
    options = [argument.name for argument in known.values() if argument.named_only and argument != TABLE]
    close = difflib.get_close_matches(name.lower(), options, 1, 0.75) if name.isalpha() else []
    return next(iter(close), None)


def _unquoted(text: str) -> str:
    return text[1:-1] if re.fullmatch(r"""["“][^"”]+["”]""", text) else text


def _printable(text: str) -> str:
    """With no line end, half of a character, or mark that turns the text around."""
    return "".join(c if c.isprintable() or c in "\u200c\u200d" else " " for c in text)


def _bare(word: str) -> str:
    bare = re.sub(r"[\W_]", "", word.lower())
    return _SPELLINGS.get(bare, bare)
