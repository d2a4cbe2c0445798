"""A canvas as a PNG file.

zlib-ng packs it in half the time of the standard zlib, and lets other threads run meanwhile. Rows are left
unfiltered, since a repeated checker then repeats its bytes.
"""

import struct

import numpy as np
from zlib_ng import zlib_ng

from render.canvas import Canvas
from render.colours import palette

_LEVEL = 6  # the quickest at which a board is under half the size of its RGB file


def encode(canvas: Canvas) -> bytes:
    rows = np.zeros((canvas.height, canvas.width + 1), np.uint8)  # a row's first byte names its filter
    rows[:, 1:] = canvas.pixels
    header = struct.pack(">2I5B", canvas.width, canvas.height, 8, 3, 0, 0, 0)
    chunks = (
        _chunk(b"IHDR", header),
        _chunk(b"PLTE", palette().tobytes()),
        _chunk(b"IDAT", zlib_ng.compress(rows.data, _LEVEL)),
        _chunk(b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib_ng.crc32(kind + data))
