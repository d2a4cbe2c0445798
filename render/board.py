"""The board picture: a headline, the box, the board, the captain, the crew and the small print.

Much of a board is as it was in its table's last one: after a roll, all but the headline and the dice. So it
is made of bands, each named by all that it shows, and one seen lately is not painted or packed again.
"""

from collections.abc import Callable, Hashable, Iterator
from functools import cache, partial

import numpy as np

from render import field, layout, panel, png, text
from render.canvas import Canvas
from render.colours import Ink
from render.panel import GAP, PLATE
from render.scene import Scene

MARGIN = 16
WIDTH = layout.WIDTH + 2 * MARGIN
HEADLINE = 84
FIELD_TOP = HEADLINE + PLATE + GAP
_CREW_TOP = FIELD_TOP + layout.HEIGHT + GAP + PLATE + GAP
_FOOTER = 40
_HEADLINE_SIZES = (46, 38, 30)
_STRIPS = png.Strips(64 << 20)  # a quarter of a minute of a thousand tables

_Band = tuple[Hashable, Callable[[], Canvas]]


def draw(scene: Scene, hurried: bool = False) -> bytes:
    """The scene as a PNG file: if `hurried`, the same picture in more bytes. Threads may draw at once."""
    bands = _bands(scene, _STRIPS)
    return png.join(
        [_STRIPS.get(name) or _STRIPS.keep(name, png.Strip.of(paint(), hurried)) for name, paint in bands]
    )


def paint(scene: Scene) -> Canvas:
    return Canvas(np.concatenate([paint().pixels for _, paint in _bands(scene, png.Strips(0))]))


def height(scene: Scene) -> int:
    return _CREW_TOP + panel.crew_height(scene.crew) + _footer_height(scene.footer)


def paint_headline(canvas: Canvas, headline: str, ink: Ink = Ink.TEXT) -> None:
    """As large as fits. What is to be done stands last, so a line that is still too long loses its middle."""
    room = layout.WIDTH
    size = next((size for size in _HEADLINE_SIZES if text.width(headline, size) <= room), _HEADLINE_SIZES[-1])
    canvas.stamp(text.line(headline, size, room, keep_end=True), (canvas.width // 2, HEADLINE // 2), ink)


def _bands(scene: Scene, seen: png.Strips) -> Iterator[_Band]:
    yield _band(HEADLINE, 0, paint_headline, scene.headline)
    yield _band(PLATE + GAP, 0, panel.paint_plate, panel.Plate.of(scene, 0))
    yield from _field_bands(scene, seen)
    yield _band(GAP + PLATE + GAP, GAP, panel.paint_plate, panel.Plate.of(scene, 1))
    if crew := scene.crew:
        yield _band(panel.crew_height(crew), 0, panel.paint_crew, crew, scene.match)
    yield _band(_footer_height(scene.footer), 0, _paint_footer, scene.footer)


def _field_bands(scene: Scene, seen: png.Strips) -> Iterator[_Band]:
    whole = cache(partial(_painted, layout.HEIGHT, 0, field.paint_without_dice, scene))

    def bare(top: int, end: int) -> Canvas:
        return whole().part(0, top, WIDTH, end - top)

    def rolled(unrolled: Hashable) -> Canvas:
        canvas = strip.unpacked() if (strip := seen.get(unrolled)) else bare(*field.DICE_ROWS)
        field.paint_dice(canvas.part(MARGIN, 0, layout.WIDTH, canvas.height), scene)
        return canvas

    for rows, shown in field.bands(scene).items():
        if rows == field.DICE_ROWS and scene.dice:
            yield (rows, shown, scene.dice), partial(rolled, (rows, shown))
        else:
            yield (rows, shown), partial(bare, *rows)


def _band(height: int, top: int, paint: Callable[..., None], *shown: Hashable) -> _Band:
    return (paint, *shown), partial(_painted, height, top, paint, *shown)


def _painted(height: int, top: int, paint: Callable[..., None], *shown: Hashable) -> Canvas:
    canvas = Canvas.blank(WIDTH, height)
    paint(canvas.part(MARGIN, top, layout.WIDTH, height), *shown)
    return canvas


def _footer_height(footer: str) -> int:
    return _FOOTER if footer else MARGIN - GAP


def _paint_footer(canvas: Canvas, footer: str) -> None:
    text.write(canvas, footer, (canvas.width // 2, _FOOTER // 2 - 5), 24, Ink.MUTED, "centre", canvas.width)
