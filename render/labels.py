"""The short texts that the picture, the terminal and the words have in common."""

import unicodedata

from render.scene import CubeFace, Sitter

_LONGEST = 400  # more than any line can show, so longer text costs no more time
_MOST_MARKS = 3  # on one letter: enough for any script, too few to tower over the line above


def plain(text: str) -> str:
    """One line of visible characters: no control codes, no changes of direction, no towers of accents.

    >>> plain("Ann\\n\\u202e Lee\\x00")
    'Ann Lee'
    """
    text = " ".join(text[:_LONGEST].split())
    if text.isascii() and text.isprintable():
        return text
    kept, marks = [], 0
    for character in unicodedata.normalize("NFC", text):
        category = unicodedata.category(character)
        if category in ("Cc", "Cf", "Cs", "Co"):
            continue
        marks = marks + 1 if category[0] == "M" else 0
        if marks <= _MOST_MARKS:
            kept.append(character)
    return " ".join("".join(kept).split())


def name(text: str) -> str:
    """A name that is never blank."""
    return plain(text) or "?"


def shortened(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 1].rstrip() + "…"


def signed(points: int) -> str:
    """A running score.

    >>> signed(3), signed(0), signed(-12)
    ('+3', '0', '−12')
    """
    return f"{points:+}".replace("-", "−") if points else "0"


def score(sitter: Sitter, match: bool) -> str:
    return str(sitter.score) if match else signed(sitter.score)


def shown_value(cube: CubeFace) -> int:
    """The number that lies face up: a cube on offer has already been turned."""
    return cube.value * 2 if cube.offered and not cube.settled else cube.value


def cube_state(cube: CubeFace) -> str:
    """A chouette cube's state in a word or two, to stand by its member's name."""
    if cube.settled:
        return "settled"
    if cube.offered:
        return "on offer"
    return {"centre": "centred", "box": "box owns", "member": "owns"}[cube.owner]
