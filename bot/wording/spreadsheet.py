"""CSV files in which nobody's name can become a formula, a number or a date."""

import csv
import io
from collections.abc import Iterable

from bot.chat.message import File

_FORMULA = tuple("=+-@＝＋－＠")


def member(id: str, name: str) -> tuple[str, str]:
    """A leading apostrophe is how a spreadsheet is told that a cell is text.

    >>> member("4711", "Ann"), member("@bo:example.org", "=1+1"), member("7", "007")
    (('4711', 'Ann'), ("'@bo:example.org", "'=1+1"), ('7', "'007"))
    """
    return "'" * id.startswith(_FORMULA) + id, "'" * (not name[:1].isalpha()) + name


def file(name: str, header: str, rows: Iterable[Iterable[object]]) -> File:
    text = io.StringIO()
    text.write(f"{header}\r\n")
    # Text is quoted, since some spreadsheets also split a line at a semicolon.
    csv.writer(text, quoting=csv.QUOTE_NONNUMERIC).writerows(rows)
    # Excel takes a file for UTF-8 only if it starts with a byte order mark.
    return File(name, text.getvalue().encode("ascii" if text.getvalue().isascii() else "utf-8-sig"))
