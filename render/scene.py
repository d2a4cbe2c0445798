"""All that a board picture shows. It has no place for a seed, so no picture can give one away."""

from dataclasses import dataclass
from typing import Literal

from engine.board import Board, Dice
from engine.plays import Step


@dataclass(frozen=True, slots=True)
class CubeFace:
    """One team member's cube against the box."""

    value: int
    owner: Literal["centre", "box", "member"]
    offered: bool = False  # a double to twice `value` waits for its answer
    settled: bool = False


@dataclass(frozen=True, slots=True)
class Sitter:
    """One line of the panel."""

    name: str
    role: Literal["box", "captain", "crew", ""]  # blank in head-to-head
    score: int
    cube: CubeFace | None = None  # the box has none of its own
    to_act: bool = False


@dataclass(frozen=True, slots=True)
class Scene:
    """A moment at a table. Side 0 is the box, and side 1 the team."""

    board: Board  # seen by, and numbered for, the side on turn
    turn: Literal[0, 1]
    sitters: tuple[Sitter, ...]  # the box first, then the team in its order
    headline: str  # who is to do what: "Ann to play 6-3"
    dice: Dice | None = None
    arrows: tuple[Step, ...] = ()  # a play already made on `board`, in the numbers of the side that made it
    arrows_by: Literal[0, 1] = 0
    footer: str = ""  # small print: "Game 7K3QX2 · ladder · Jacoby"
