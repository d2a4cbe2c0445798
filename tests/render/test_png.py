import io
import zlib
from concurrent.futures import ThreadPoolExecutor
from random import Random

import numpy as np
from PIL import Image

from render import board, png
from tests.render.scenes import game


def test_a_board_joined_from_old_and_new_strips_is_exactly_the_one_that_was_painted():
    scenes = [*game(1, 12), *game(2, 12)] * 2
    with ThreadPoolExecutor(4) as threads:
        files = list(threads.map(board.draw, scenes))
    for scene, file in zip(scenes, files, strict=True):
        assert np.array_equal(Image.open(io.BytesIO(file)), board.paint(scene).pixels)
        zlib.decompress(file[file.index(b"IDAT") + 4 : -16])  # Pillow does not look at the checksum


def test_strips_are_kept_up_to_a_size_and_the_stalest_goes_first():
    strips, random = png.Strips(2500), Random(0)
    first, second, third = (np.frombuffer(random.randbytes(1000), np.uint8).reshape(2, -1) for _ in range(3))
    packed = strips.pack(first), strips.pack(second)
    assert strips.pack(first) is packed[0]
    strips.pack(third)
    assert strips.pack(first) is packed[0]
    assert strips.pack(second) is not packed[1]
    assert strips.pack(second) == packed[1]
