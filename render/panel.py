"""The people around the board: a plate for each side's player, and a card for each of the crew."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache

from render import labels, pieces, shapes, text
from render.canvas import Canvas
from render.colours import Ink
from render.layout import WIDTH
from render.scene import CubeFace, Scene, Sitter

PLATE = 68
CARD = 80
GAP = 10
_ACROSS = 3
_CUBE = 54


@dataclass(frozen=True, slots=True)
class Plate:
    sitter: Sitter
    side: int
    pips: int
    has_crew: bool  # without one, the cube stands on the board
    match: bool

    @staticmethod
    def of(scene: Scene, side: int) -> "Plate":
        return Plate(scene.players[side], side, scene.seen_by(side).pips, bool(scene.crew), scene.match)


def paint_plate(canvas: Canvas, plate: Plate) -> None:
    sitter, middle = plate.sitter, PLATE // 2
    canvas.paste(_ground(WIDTH, PLATE, sitter.to_act, plate.side), 0, 0)
    right = WIDTH - 20
    text.write(canvas, "pips", (right, middle + 3), 26, Ink.MUTED, "right")
    text.write(canvas, str(plate.pips), (right - 64, middle), 34, align="right")
    right -= 160
    if sitter.cube and plate.has_crew:
        text.write(canvas, labels.cube_state(sitter.cube), (right - 118, middle + 3), 26, Ink.MUTED)
        canvas.paste(_cube(sitter.cube), right - 128 - _CUBE, middle - _CUBE // 2)
        right -= 148 + _CUBE
    score = labels.score(sitter, plate.match)
    room = right - 116 - text.width(score, 34) - text.width(sitter.role.upper(), 24)
    left = 76 + text.write(canvas, labels.name(sitter.name), (76, middle), 36, _name_ink(sitter), room=room)
    if sitter.role:
        left += 16 + text.write(canvas, sitter.role.upper(), (left + 16, middle + 4), 24, Ink.MUTED)
    text.write(canvas, score, (left + 20, middle), 34, _score_ink(sitter, plate.match))


def crew_height(crew: Sequence[Sitter]) -> int:
    return -(-len(crew) // _ACROSS) * (CARD + GAP)


def paint_crew(canvas: Canvas, crew: Sequence[Sitter], match: bool) -> None:
    across = 2 if len(crew) in (1, 2, 4) else _ACROSS
    width = (WIDTH + GAP) // across - GAP
    for nth, sitter in enumerate(crew):
        row, column = divmod(nth, across)
        _paint_card(canvas.part(column * (width + GAP), row * (CARD + GAP), width, CARD), sitter, match)


def _paint_card(card: Canvas, sitter: Sitter, match: bool) -> None:
    card.paste(_ground(card.width, CARD, sitter.to_act), 0, 0)
    left, right = _CUBE + 24, card.width - 14
    text.write(card, labels.name(sitter.name), (left, 25), 30, _name_ink(sitter), room=right - left)
    room = right - left - 8
    room -= text.write(card, labels.score(sitter, match), (right, 57), 28, _score_ink(sitter, match), "right")
    if sitter.cube:
        card.paste(_cube(sitter.cube), 13, (CARD - _CUBE) // 2)
    state = labels.cube_state(sitter.cube) if sitter.cube else sitter.role
    text.write(card, state, (left, 58), 24, Ink.MUTED, room=room)


def _name_ink(sitter: Sitter) -> Ink:
    if sitter.to_act:
        return Ink.GOLD
    return Ink.BLACK_RIM if sitter.cube and sitter.cube.settled else Ink.TEXT


def _score_ink(sitter: Sitter, match: bool) -> Ink:
    if match or not sitter.score:
        return Ink.MUTED
    return Ink.GAIN if sitter.score > 0 else Ink.LOSS


@lru_cache(maxsize=16)
def _ground(width: int, height: int, to_act: bool, side: int | None = None) -> Canvas:
    tile = Canvas.blank(width, height)
    tile.paint(shapes.rounded(width, height, 14), 0, 0, Ink.CARD)
    if to_act:
        tile.paint(shapes.rounded(width, height, 14, 4), 0, 0, Ink.GOLD)
    if side is not None:
        pieces.checker(tile, (39, height // 2), side, 46)
    return tile


@lru_cache(maxsize=128)
def _cube(face: CubeFace) -> Canvas:
    tile = Canvas.blank(_CUBE, _CUBE, Ink.CARD)
    pieces.cube(tile, (_CUBE // 2, _CUBE // 2), face, _CUBE)
    return tile
