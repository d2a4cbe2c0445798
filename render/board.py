"""The board picture: a headline, the box, the board, the captain, the crew and the small print."""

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
_CUTS = (HEADLINE, FIELD_TOP, *(FIELD_TOP + cut for cut in field.CUTS), FIELD_TOP + layout.HEIGHT, _CREW_TOP)
_HEADLINE_SIZES = (46, 38, 30)


def draw(scene: Scene, hurried: bool = False) -> bytes:
    """The scene as a PNG file: if `hurried`, the same picture in more bytes. Threads may draw at once."""
    return png.encode(paint(scene), (*_CUTS, _CREW_TOP + panel.crew_height(scene)), hurried)


def height(scene: Scene) -> int:
    return _CREW_TOP + panel.crew_height(scene) + (_FOOTER if scene.footer else MARGIN - GAP)


def paint(scene: Scene) -> Canvas:
    canvas = Canvas.blank(WIDTH, height(scene))

    def below(top: int) -> Canvas:
        return canvas.part(MARGIN, top, layout.WIDTH, canvas.height)

    paint_headline(canvas, scene.headline)
    panel.paint_plate(below(HEADLINE), scene, 0)
    field.paint(below(FIELD_TOP), scene)
    panel.paint_plate(below(_CREW_TOP - GAP - PLATE), scene, 1)
    panel.paint_crew(below(_CREW_TOP), scene)
    footer = (WIDTH // 2, canvas.height - _FOOTER // 2 - 5)
    text.write(canvas, scene.footer, footer, 24, Ink.MUTED, "centre", layout.WIDTH)
    return canvas


def paint_headline(canvas: Canvas, headline: str, ink: Ink = Ink.TEXT) -> None:
    """As large as fits. What is to be done stands last, so a line that is still too long loses its middle."""
    room = canvas.width - 2 * MARGIN
    size = next((size for size in _HEADLINE_SIZES if text.width(headline, size) <= room), _HEADLINE_SIZES[-1])
    canvas.stamp(text.line(headline, size, room, keep_end=True), (canvas.width // 2, HEADLINE // 2), ink)
