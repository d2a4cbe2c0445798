"""A canvas as a PNG file."""

import struct
import zlib

import numpy as np

from render.canvas import Canvas
from render.colours import palette


def encode(canvas: Canvas) -> bytes:
    rows = np.zeros((canvas.height, canvas.width + 1), np.uint8)
    rows[:, 1:] = canvas.pixels
    header = struct.pack(">2I5B", canvas.width, canvas.height, 8, 3, 0, 0, 0)
    chunks = (
        _chunk(b"IHDR", header),
        _chunk(b"PLTE", palette().tobytes()),
        _chunk(b"IDAT", zlib.compress(rows.data, 1)),
        _chunk(b"IEND", b""),
    )
    return b"\x89PNG\r\n\x1a\n" + b"".join(chunks)


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))
