"""From the bytes of a match file, however it was saved, to its lines."""

import codecs
import re
import unicodedata

from engine.refusal import Refusal

MAX_BYTES = 500_000
MAX_LINE = 1000

# UTF-32's little-endian mark begins with UTF-16's, so it is tried first.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
# Byte order marks, padding, an old editor's end-of-file mark, and a terminal's colour codes.
_DEBRIS = re.compile(r"[\ufeff\0]|\x1a\Z|\x1b\[[0-9;]*m")
_BINARY = re.compile(r"[\x01-\x08\x0e-\x1b]")
EXPORT_ADVICE = "Export the match as text (.mat or .txt)."


def lines(data: bytes) -> list[str]:
    """The lines, with ordinary spaces. The last is empty if the file ends with a line end."""
    if len(data) > MAX_BYTES:
        raise Refusal(f"That file is over {MAX_BYTES // 1000} KB, the limit for a match file.")
    text = unicodedata.normalize("NFC", _DEBRIS.sub("", _decoded(data)))
    if not text.strip():
        raise Refusal("That file is empty.")
    found = re.split(r"\r*\n|\r", text)
    for number, line in enumerate(found, 1):
        if _BINARY.search(line):
            raise Refusal(f"Line {number} is not text, so this is no match file. {EXPORT_ADVICE}")
        if len(line) > MAX_LINE:
            raise Refusal(f"Line {number} is too long for a match file. {EXPORT_ADVICE}")
    return [re.sub(r"[^\S\t]", " ", line) for line in found]


def _decoded(data: bytes) -> str:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return data.decode(encoding, "replace")
    # Without a mark, UTF-16 shows in the zero half of each ASCII letter.
    for half, encoding in (data[1::2], "utf-16-le"), (data[::2], "utf-16-be"):
        if half.count(0) > 0.9 * len(half):
            return data.decode(encoding, "replace")
    try:
        return data.decode()
    except UnicodeDecodeError:
        return data.removeprefix(codecs.BOM_UTF8).decode("cp1252", "replace")
