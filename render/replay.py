"""A game as an animated GIF. Each frame holds only what changed, and is encoded as soon as it is drawn."""

from collections.abc import Sequence

import numpy as np
from PIL import GifImagePlugin, Image

from engine.refusal import Refusal
from render import board
from render.canvas import Canvas
from render.colours import Pixels, palette
from render.scene import Scene

TURN_MS = 1400
LAST_MS = 6000
_UNCHANGED = 255  # the transparent index, which the palette leaves free
_KEEP_FRAME = 1


def draw(scenes: Sequence[Scene]) -> bytes:
    if not scenes:
        raise Refusal("There is nothing to replay.")
    height = max(map(board.height, scenes))
    shown = np.full((height, board.WIDTH), _UNCHANGED, np.uint8)
    parts, _ = GifImagePlugin.getheader(_image(shown), info={"loop": 0, "optimize": False})
    for number, scene in enumerate(scenes, 1):
        frame = Canvas.blank(board.WIDTH, height)
        frame.paste(board.paint(scene), 0, 0)
        changes = frame.pixels.copy()
        changes[changes == shown] = _UNCHANGED
        parts += GifImagePlugin.getdata(
            _image(changes),
            duration=LAST_MS if number == len(scenes) else TURN_MS,
            transparency=_UNCHANGED,
            disposal=_KEEP_FRAME,
        )
        shown = frame.pixels
    return b"".join([*parts, b";"])


def _image(pixels: Pixels) -> Image.Image:
    image = Image.fromarray(pixels)
    image.putpalette(palette().tobytes().ljust(3 * 256, b"\0"))
    return image
