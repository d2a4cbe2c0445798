"""Match files: the two columns of text (`.mat`, `.txt`) that backgammon programs and sites exchange."""

from engine.formats.mat.reader import read
from engine.formats.mat.text import MAX_BYTES
from engine.formats.mat.writer import left_out, write

__all__ = ["MAX_BYTES", "left_out", "read", "write"]
