"""Undoes what phones and word processors do to typed text."""

import re
import unicodedata
from typing import Literal

_LOOKALIKES = {"−": "-", "⁄": "/", "∕": "/", "→": ">", "×": "x", "∗": "*", "、": ",", "。": "."}
_BY_CATEGORY = {"Pd": "-", "Pi": '"', "Pf": '"', "Cf": ""}
# Normalizing sorts each run of accents, in a time that grows with its square, so it is done in pieces.
_PIECE = re.compile(r"(?s).?[^\0-\x7f]{1,64}")


def plain(text: str) -> str:
    """The text with ordinary dashes, slashes, quotes and spaces, and with no invisible marks.

    >>> plain("“８–5\\u00a013⁄7×2”")
    '"8-5 13/7x2"'
    """
    if text.isascii():
        return text
    text = normalized("NFKC", text)
    return text.translate(
        {
            ord(char): _LOOKALIKES.get(char) or _BY_CATEGORY.get(unicodedata.category(char), char)
            for char in set(text)
        }
    )


def normalized(form: Literal["NFC", "NFKC"], text: str) -> str:
    """The text in that Unicode form.

    >>> normalized("NFC", "Zoe\\u0308") == "Zoë"
    True
    """
    return _PIECE.sub(lambda piece: unicodedata.normalize(form, piece[0]), text)
