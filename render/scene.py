"""All that a board picture shows. It has no place for a seed, so no picture can give one away."""

from dataclasses import dataclass
from typing import Literal

from engine import notation
from engine.board import Board, Dice
from engine.plays import Play, Step
from engine.position import Position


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
    match: bool = False  # scores are a match's, which carry no sign

    def seen_by(self, side: int) -> Board:
        return self.board if side == self.turn else self.board.flipped()

    @property
    def players(self) -> tuple[Sitter, Sitter]:
        """Who moves each side's checkers: the box and the captain."""
        team = self.sitters[1:]
        return self.sitters[0], next((sitter for sitter in team if sitter.role == "captain"), team[0])

    @property
    def crew(self) -> tuple[Sitter, ...]:
        captain = self.players[1]
        return tuple(sitter for sitter in self.sitters[1:] if sitter is not captain)


def of_position(
    position: Position,
    play: Play | None = None,
    names: tuple[str, str] = ("White", "Black"),
    headline: str | None = None,
) -> Scene:
    """A position with no table around it, after `play` if there is one.

    `names` are the bottom player's and the top player's. The mover is at the bottom unless `position.top`.
    """
    turn: Literal[0, 1] = 0 if position.top else 1
    mover, opponent = names[::-1] if position.top else names
    answering = position.doubled and play is None
    owner: Literal["centre", "box", "member"] = "centre"
    if position.owner != "centre":
        owner = "box" if (position.owner == "mover") == position.top else "member"
    cube = CubeFace(position.cube, owner, position.doubled)
    top_score, bottom_score = position.score if position.top else position.score[::-1]
    return Scene(
        board=play.after if play else position.board,
        turn=turn,
        sitters=(
            Sitter(names[1], "", top_score, None, position.top != answering),
            Sitter(names[0], "", bottom_score, cube, position.top == answering),
        ),
        headline=_headline(position, play, mover, opponent) if headline is None else headline,
        dice=position.dice,
        arrows=play.steps if play else (),
        arrows_by=turn,
        footer=_terms(position),
        match=True,
    )


def _headline(position: Position, play: Play | None, mover: str, opponent: str) -> str:
    if play:
        return f"{mover} plays {notation.write(play)}" if play.steps else f"{mover} cannot move"
    if position.doubled:
        return f"{opponent} to take or drop {position.cube * 2}"
    if position.dice:
        return f"{mover} to play {max(position.dice)}-{min(position.dice)}"
    return f"{mover} to roll or double" if position.may_double else f"{mover} to roll"


def _terms(position: Position) -> str:
    rules = {"Crawford game": position.crawford, "Jacoby": position.jacoby, "beavers": position.beavers}
    stake = f"Match to {position.length}" if position.length else "Unlimited game"
    return " · ".join([stake, *(rule for rule, holds in rules.items() if holds)])
