"""The board itself, with all that lies on it. It is pasted together from tiles that are painted once."""

from collections.abc import Hashable
from functools import cache, lru_cache

from engine.board import BAR, CHECKERS, OFF
from render import arrows, layout, pieces, shapes, text
from render.canvas import Canvas
from render.colours import SIDE_INKS, Ink
from render.layout import CHECKER, EDGE, FIELD_HEIGHT, HALF, HALVES, MIDDLE, POINT, RAIL, STACK
from render.scene import CubeFace, Scene

_DIE = 76
_DIE_TILE = _DIE + 14  # with its shadow
_DICE_LEFTS = (HALF // 2 - _DIE_TILE, HALF // 2)
_BAR_TILE = layout.BAR_WIDTH
_STACK_HEIGHT = FIELD_HEIGHT // 2
_NUMBERS = RAIL - 8  # the part of a rail that no arrow reaches
DICE_ROWS = (MIDDLE - _DIE_TILE // 2, MIDDLE + _DIE_TILE // 2)


def bands(scene: Scene) -> dict[tuple[int, int], Hashable]:
    """The rows that change at different times, each with a name for all that it shows but the dice."""
    cubes = tuple(sitter.cube for sitter in scene.sitters)
    lying = repr((scene.board, scene.turn, scene.arrows, scene.arrows_by, cubes))  # text keeps its hash
    return {
        (0, _NUMBERS): (scene.turn, scene.seen_by(0).off),
        (_NUMBERS, DICE_ROWS[0]): lying,
        DICE_ROWS: lying,
        (DICE_ROWS[1], layout.HEIGHT - _NUMBERS): lying,
        (layout.HEIGHT - _NUMBERS, layout.HEIGHT): (scene.turn, scene.seen_by(1).off),
    }


def paint(canvas: Canvas, scene: Scene) -> None:
    paint_without_dice(canvas, scene)
    paint_dice(canvas.part(0, DICE_ROWS[0], canvas.width, _DIE_TILE), scene)


def paint_dice(rows: Canvas, scene: Scene) -> None:
    """On the DICE_ROWS. Each side rolls into the half on its own right hand."""
    for face, left in zip(scene.dice or (), _DICE_LEFTS, strict=False):
        rows.lay(_die(scene.turn, face), HALVES[scene.turn] + left, (_DIE_TILE - _DIE) // 2, Ink.FELT)


def paint_without_dice(canvas: Canvas, scene: Scene) -> None:
    canvas.paste(_empty(scene.turn), 0, 0)
    boards = [scene.seen_by(side) for side in (0, 1)]
    counts = []
    for side, board in enumerate(boards):
        for point in range(1, BAR):
            if (count := board.points[point]) > 0:
                place = layout.place_of(side, point)
                canvas.paste(_stack(place, side, min(count, STACK)), *_stack_corner(place))
                if count > STACK:
                    counts.append((side, point, count))
        if count := board.points[BAR]:
            height = layout.spot(side, BAR, 1)[1]
            canvas.paste(_on_bar(side, height), *_bar_corner(height))
            if count > 1:
                counts.append((side, BAR, count))
        if board.off > 0:
            canvas.paste(_tray(side, board.off), layout.TRAY_LEFT, _tray_top(side))
            rail = (layout.spot(side, OFF, 1)[0], layout.from_edge(side == 0, -RAIL // 2 + 1))
            text.write(canvas, str(board.off), rail, 32, Ink.GOLD, "centre")
    _cubes(canvas, scene)
    arrows.paint(canvas, scene.arrows, scene.arrows_by, boards[scene.arrows_by])
    for side, point, count in counts:  # last, so that no arrow hides one
        centre = layout.spot(side, point, count)
        canvas.stamp(shapes.disc(CHECKER - 14), centre, SIDE_INKS[side])
        text.write(canvas, str(count), centre, 38, SIDE_INKS[1 - side], "centre")


def _cubes(canvas: Canvas, scene: Scene) -> None:
    """A lone cube stands on the bar, at its owner's end. Cubes on offer lie on the field."""
    live = [sitter.cube for sitter in scene.sitters if sitter.cube and not sitter.cube.settled]
    offered = [cube for cube in live if cube.offered]
    step = min(_DIE + 8, (HALF - 16) // max(len(offered), 1))
    left = HALVES[1 - scene.turn] + (HALF - step * (len(offered) - 1)) // 2
    for nth, cube in enumerate(offered):
        pieces.cube(canvas, (left + nth * step, MIDDLE), cube, step - 4)
    if len(scene.sitters) == 2 and live and not offered:
        owner = live[0].owner
        height = MIDDLE if owner == "centre" else layout.from_edge(owner == "box", 36)
        canvas.paste(_lone_cube(live[0], height), *_bar_corner(height))


@cache
def _empty(turn: int) -> Canvas:
    canvas = _bare().copy()
    for point in range(1, BAR):
        place = layout.place_of(turn, point)
        centre = (layout.place_x(place), layout.from_edge(place > 12, -RAIL // 2 + 1))
        text.write(canvas, str(point), centre, 32, Ink.WHITE, "centre")
    return canvas


@cache
def _bare() -> Canvas:
    canvas = Canvas.blank(layout.WIDTH, layout.HEIGHT)
    canvas.paint(shapes.rounded(layout.WIDTH, layout.HEIGHT, 20), 0, 0, Ink.WOOD_LIGHT)
    canvas.paint(shapes.rounded(layout.WIDTH - 6, layout.HEIGHT - 6, 17), 3, 3, Ink.WOOD)
    for left in HALVES:
        canvas.fill(left - 3, RAIL - 3, HALF + 6, FIELD_HEIGHT + 6, Ink.WOOD_DARK)
        canvas.fill(left, RAIL, HALF, FIELD_HEIGHT, Ink.FELT)
    length = layout.REACH - 8
    point = shapes.polygon(POINT, length, [(2, 0), (POINT - 2, 0), (POINT / 2, length)])
    for place in range(1, BAR):
        mask, top = (point, RAIL) if place > 12 else (point[::-1], RAIL + FIELD_HEIGHT - length)
        canvas.paint(mask, layout.place_x(place) - POINT // 2, top, Ink.SAND if place % 2 else Ink.CLAY)
    for left in HALVES:  # the frame stands above the felt
        canvas.paint(shapes.recess(HALF, FIELD_HEIGHT), left, RAIL, Ink.SHADOW)
    canvas.fill(layout.BAR_X - 1, EDGE // 4, 2, layout.HEIGHT - EDGE // 2, Ink.WOOD_DARK)
    for top in (True, False):
        hinge = (layout.BAR_X, layout.from_edge(top, 112))
        canvas.stamp(shapes.rounded(30, 44, 5), hinge, Ink.WOOD_LIGHT)
        canvas.stamp(shapes.rounded(8, 48, 3), hinge, Ink.SAND)
    for side in (0, 1):
        well = shapes.rounded(layout.TRAY_WIDTH, layout.TRAY_HEIGHT, 8)
        canvas.paint(well, layout.TRAY_LEFT, _tray_top(side), Ink.WOOD_DARK)
    return canvas


def _stack_corner(place: int) -> tuple[int, int]:
    return layout.place_x(place) - POINT // 2, RAIL if place > 12 else MIDDLE


@cache
def _stack(place: int, side: int, count: int) -> Canvas:
    left, top = _stack_corner(place)
    tile = _bare().part(left, top, POINT, _STACK_HEIGHT).copy()
    for nth in range(1, count + 1):
        x, y = layout.on_place(place, nth)
        pieces.checker(tile, (x - left, y - top), side, CHECKER)
    return tile


def _bar_corner(height: int) -> tuple[int, int]:
    return layout.BAR_X - _BAR_TILE // 2, height - _BAR_TILE // 2


def _bar_tile(height: int) -> Canvas:
    return _bare().part(*_bar_corner(height), _BAR_TILE, _BAR_TILE).copy()


@cache
def _on_bar(side: int, height: int) -> Canvas:
    tile = _bar_tile(height)
    pieces.checker(tile, (_BAR_TILE // 2, _BAR_TILE // 2), side, CHECKER)
    return tile


@lru_cache(maxsize=64)
def _lone_cube(face: CubeFace, height: int) -> Canvas:
    tile = _bar_tile(height)
    pieces.cube(tile, (_BAR_TILE // 2, _BAR_TILE // 2), face, 64)
    return tile


@cache
def _die(side: int, face: int) -> Canvas:
    tile = Canvas.blank(_DIE_TILE, _DIE + 4, Ink.FELT)
    pieces.die(tile, (_DIE_TILE // 2, _DIE // 2), side, face, _DIE)
    return tile


def _tray_top(side: int) -> int:
    return RAIL + side * (FIELD_HEIGHT - layout.TRAY_HEIGHT)


@cache
def _tray(side: int, count: int) -> Canvas:
    top = _tray_top(side)
    tile = _bare().part(layout.TRAY_LEFT, top, layout.TRAY_WIDTH, layout.TRAY_HEIGHT).copy()
    middle = layout.TRAY_WIDTH // 2
    for nth in range(1, min(count, CHECKERS) + 1):
        pieces.slab(tile, (middle, layout.spot(side, OFF, nth)[1] - top), side, CHECKER - 2, layout.SLAB - 2)
    return tile
