"""Undoes what phones and word processors do to typed text."""

import unicodedata

_LOOKALIKES = {"−": "-", "⁄": "/", "∕": "/", "→": ">", "×": "x", "∗": "*", "、": ",", "。": "."}
_BY_CATEGORY = {"Pd": "-", "Pi": '"', "Pf": '"', "Cf": ""}


def plain(text: str) -> str:
    """The text with ordinary dashes, slashes, quotes and spaces, and with no invisible marks.

    >>> plain("“８–5\\u00a013⁄7×2”")
    '"8-5 13/7x2"'
    """
    if text.isascii():
        return text
    return "".join(
        _LOOKALIKES.get(char) or _BY_CATEGORY.get(unicodedata.category(char), char)
        for char in unicodedata.normalize("NFKC", text)
    )
