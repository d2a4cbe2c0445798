"""The play that was made above the best one, each as wide as a phone."""

from render import board, captions, field, layout, png
from render.canvas import Canvas
from render.captions import HEADLINE
from render.colours import Ink
from render.scene import Scene

_HALF = HEADLINE + layout.HEIGHT


def draw(played: Scene, best: Scene) -> bytes:
    canvas = Canvas.blank(board.WIDTH, 2 * _HALF + board.MARGIN)
    for top, scene, ink in ((0, played, Ink.LOSS), (_HALF, best, Ink.GAIN)):
        captions.paint_headline(canvas.part(0, top, board.WIDTH, HEADLINE), scene.headline, ink)
        field.paint(canvas.part(board.MARGIN, top + HEADLINE, layout.WIDTH, layout.HEIGHT), scene)
    return png.encode(canvas)
