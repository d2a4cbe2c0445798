"""The board in words, from which the position can be played: a picture's alt text."""

from engine import notation
from engine.board import BAR, Board
from engine.plays import Play
from render import labels
from render.colours import SIDE_NAMES
from render.scene import CubeFace, Scene, Sitter

LIMIT = 1024  # Discord's, for the description of an attachment


def describe(scene: Scene) -> str:
    """At most LIMIT characters. Names give way first, and the checkers never do."""
    for longest in (32, 16, 8):
        words = "\n".join(_lines(scene, longest))
        if _units(words) <= LIMIT:
            return words
    return words.encode("utf-16-le")[: 2 * (LIMIT - 1)].decode("utf-16-le", "ignore") + "…"


def last_play(scene: Scene) -> str:
    """The arrows in notation, by the numbers of the side that played them."""
    return notation.write(Play(scene.arrows, scene.seen_by(scene.arrows_by)))


def _units(words: str) -> int:
    """The length as the strictest service counts it: an emoji is two."""
    return len(words.encode("utf-16-le")) // 2


def _lines(scene: Scene, longest: int) -> list[str]:
    mover, opponent = SIDE_NAMES[scene.turn], SIDE_NAMES[1 - scene.turn]
    roll = f" with {max(scene.dice)}-{min(scene.dice)}" if scene.dice else ""
    lines = [
        labels.shortened(labels.plain(scene.headline), longest * 2 + 48),
        f"{mover} is on turn{roll}. Points are numbered for {mover}, who moves from 24 to 1",
        f"{mover}: {_checkers(scene.board, own_numbers=True)}",
        f"{opponent}: {_checkers(scene.board.flipped(), own_numbers=False)}",
    ]
    if len(scene.sitters) == 2 and (cube := scene.sitters[1].cube):
        lines.append(f"The cube is {_cube(cube, SIDE_NAMES)}")
    if scene.arrows:
        theirs = "" if scene.arrows_by == scene.turn else ", in its own numbers"
        lines.append(f"{SIDE_NAMES[scene.arrows_by]} played {last_play(scene)}{theirs}")
    lines += [_sitter(scene, sitter, min(nth, 1), longest) for nth, sitter in enumerate(scene.sitters)]
    lines.append(labels.shortened(labels.plain(scene.footer), longest * 3))
    return [line if line[-1] in ".!?…" else f"{line}." for line in lines if line]


def _checkers(board: Board, own_numbers: bool) -> str:
    held = [
        (point if own_numbers else BAR - point, board.points[point])
        for point in range(1, BAR)
        if board.points[point] > 0
    ]
    parts = [f"{board.points[BAR]} on the bar"] if board.points[BAR] else []
    parts += [f"{count} on {point}" for point, count in sorted(held, reverse=True)]
    parts += [f"{board.off} off"] if board.off else []
    return f"{', '.join(parts)}; {board.pips} pips"


def _sitter(scene: Scene, sitter: Sitter, side: int, longest: int) -> str:
    name = labels.shortened(labels.name(sitter.name), longest)
    seat = "crew" if sitter.role == "crew" else f"{SIDE_NAMES[side]}, {sitter.role}".rstrip(", ")
    who = name if name == seat else f"{name} ({seat})"
    parts = [f"{who}: score {labels.score(sitter, scene.match)}"]
    if sitter.cube and scene.crew:
        parts.append(f"cube {_cube(sitter.cube, ('the box', name))}")
    if sitter.to_act:
        parts.append("to act")
    return ", ".join(parts)


def _cube(cube: CubeFace, owners: tuple[str, str]) -> str:
    if cube.settled:
        return f"settled at {cube.value}"
    if cube.offered:
        return f"on offer at {cube.value * 2}"
    if cube.owner == "centre":
        return f"centred at {cube.value}"
    return f"at {cube.value}, owned by {owners[cube.owner == 'member']}"
