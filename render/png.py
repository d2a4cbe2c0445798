"""A canvas as a PNG file.

Packing is most of a picture's cost, and much of a board is as it was in its table's last one: after a roll,
all but the headline and the dice. So a picture is packed in strips, and a strip that was seen lately is not
packed again. zlib-ng takes half the time of the standard zlib, and lets other threads run meanwhile. Rows are
left unfiltered, since a repeated checker then repeats its bytes.
"""

import struct
import threading
from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from zlib_ng import zlib_ng

from render.canvas import Canvas
from render.colours import Pixels, palette

_ADLER_PRIME = 65521
_LEVEL = 6  # the quickest at which a board is under half the size of its RGB file
_HURRIED_LEVEL = 2  # a third of the time, for a third more bytes
_STREAM_START, _LAST_BLOCK = b"\x78\x9c", b"\x03\x00"


@dataclass(frozen=True, slots=True)
class Strip:
    """Rows that are packed with no reference to any others, and end on a whole byte."""

    packed: bytes
    length: int  # unpacked
    checksum: int

    @staticmethod
    def of(pixels: Pixels, level: int) -> "Strip":
        rows = np.zeros((len(pixels), pixels.shape[1] + 1), np.uint8)  # a row's first byte names its filter
        rows[:, 1:] = pixels
        data = rows.tobytes()
        packer = zlib_ng.compressobj(level, wbits=-zlib_ng.MAX_WBITS, memLevel=7)
        return Strip(
            packer.compress(data) + packer.flush(zlib_ng.Z_SYNC_FLUSH), len(data), zlib_ng.adler32(data)
        )


class Strips:
    """The strips that were used last, up to a size. Any number of threads may share it."""

    def __init__(self, most_bytes: int) -> None:
        self._kept: OrderedDict[tuple[int, int], Strip] = OrderedDict()
        self._room = most_bytes
        self._lock = threading.Lock()

    def pack(self, pixels: Pixels, level: int = _LEVEL) -> Strip:
        # 64 bits under a secret key, so nobody can choose a name that collides.
        key = len(pixels), hash(pixels.tobytes())
        with self._lock:
            if key in self._kept:
                self._kept.move_to_end(key)
                return self._kept[key]
        strip = Strip.of(pixels, level)
        with self._lock:
            if self._kept.setdefault(key, strip) is strip:
                self._room -= len(strip.packed)
            while self._room < 0:
                self._room += len(self._kept.popitem(last=False)[1].packed)
        return strip


_STRIPS = Strips(64 << 20)  # half a minute of a thousand tables


def encode(canvas: Canvas, cuts: Sequence[int] = (), hurried: bool = False) -> bytes:
    """`cuts` are the rows, from the top down, between parts that change at different times."""
    level, edges = _HURRIED_LEVEL if hurried else _LEVEL, (0, *cuts, canvas.height)
    strips = [_STRIPS.pack(canvas.pixels[top:end], level) for top, end in pairwise(edges)]
    stream = b"".join((_STREAM_START, *(strip.packed for strip in strips), _LAST_BLOCK, _checksum(strips)))
    header = struct.pack(">2I5B", canvas.width, canvas.height, 8, 3, 0, 0, 0)
    chunks = (
        _chunk(b"IHDR", header),
        _chunk(b"PLTE", palette().tobytes()),
        _chunk(b"IDAT", stream),
        _chunk(b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib_ng.crc32(kind + data))


def _checksum(strips: Sequence[Strip]) -> bytes:
    """The Adler-32 of all the strips in a row, from that of each. Its halves are a sum and a sum of sums."""
    low, high = 1, 0
    for strip in strips:
        high += (strip.checksum >> 16) + strip.length * (low - 1)
        low += (strip.checksum & 0xFFFF) - 1
    return struct.pack(">2H", high % _ADLER_PRIME, low % _ADLER_PRIME)
