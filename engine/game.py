"""The state of one game, and what can be read from it. `engine.rules` changes it.

Head-to-head is a chouette with a team of one, so there is one kind of game.
"""

from dataclasses import dataclass
from typing import Literal

from engine.board import START, Board, Dice
from engine.cubes import BOX, TEAM, Cube, Side, other
from engine.dice import Seeds
from engine.events import Event, Roll
from engine.plays import Step
from engine.position import Position


@dataclass(frozen=True, slots=True)
class MatchScore:
    """A match as it stands before a game."""

    length: int
    score: tuple[int, int] = (0, 0)  # in the game's order
    crawford: bool = False


@dataclass(frozen=True, slots=True)
class HouseRules:
    jacoby: bool = False
    beavers: bool = False
    match: MatchScore | None = None


@dataclass(frozen=True, slots=True)
class Game:
    seeds: Seeds
    rules: HouseRules
    order: tuple[str, ...]  # box, captain, crew
    cubes: tuple[Cube, ...]  # in the team's order
    log: tuple[Roll | Event, ...]  # in this order a snapshot is written three times as fast
    rolls: int  # how many the log holds
    turn: Side
    dice: Dice | None  # None until the side on turn has rolled
    board: Board = START  # seen by the side on turn
    moves: int = 0
    last_play: tuple[Step, ...] = ()
    resigners: tuple[str, ...] = ()  # who has offered to resign in this turn
    void: bool = False

    @property
    def id(self) -> str:
        return self.seeds.seal.game

    @property
    def box(self) -> str:
        return self.order[0]

    @property
    def live_cubes(self) -> tuple[Cube, ...]:
        return () if self.void else tuple(cube for cube in self.cubes if cube.live)

    @property
    def over(self) -> bool:
        return not self.live_cubes

    @property
    def captain(self) -> str:
        """Who moves the team's checkers: the first in order who is still in."""
        return (self.live_cubes or self.cubes)[0].member

    @property
    def mover(self) -> str:
        return self.box if self.turn == BOX else self.captain

    @property
    def offers(self) -> tuple[Cube, ...]:
        """The cubes on which an answer is owed. Nobody rolls or plays until there are none."""
        return tuple(cube for cube in self.live_cubes if cube.offer)

    @property
    def points(self) -> dict[str, int]:
        """What each player has won or lost on the cubes that are settled."""
        team = {cube.member: 0 if self.void else cube.points or 0 for cube in self.cubes}
        return {self.box: -sum(team.values()), **team}

    def side(self, player: str) -> Side:
        return BOX if player == self.box else TEAM

    def player(self, side: Side, cube: Cube) -> str:
        """Who stands for `side` on this cube."""
        return self.box if side == BOX else cube.member

    def answerer(self, cube: Cube) -> str:
        assert cube.offer is not None
        return self.player(other(cube.offer.by), cube)

    def cube(self, member: str) -> Cube:
        return self.cubes[self.order.index(member) - 1]

    def cubes_of(self, player: str) -> tuple[Cube, ...]:
        """The live cubes that a player has a stake in. With none, they are out of the game."""
        return tuple(cube for cube in self.live_cubes if player in (self.box, cube.member))

    def turnable(self, player: str) -> tuple[Cube, ...]:
        """The cubes that a player may double now."""
        if self.dice or self.side(player) != self.turn:
            return ()
        return tuple(c for c in self.cubes_of(player) if not c.offer and self.position(c).may_double)

    def board_of(self, side: Side) -> Board:
        return self.board if side == self.turn else self.board.flipped()

    def position(self, cube: Cube | None = None) -> Position:
        """The game as a two-player position on one cube: the captain's, unless another is given."""
        cube = cube or self.cube(self.captain)
        match = self.rules.match or MatchScore(0)
        owner: Literal["centre", "mover", "opponent"] = (
            "centre" if cube.owner is None else "mover" if cube.owner == self.turn else "opponent"
        )
        return Position(
            self.board,
            self.dice,
            cube.value,
            owner,
            doubled=cube.offer is not None and cube.offer.kind != "resignation",
            length=match.length,
            score=(match.score[self.turn], match.score[other(self.turn)]),
            crawford=match.crawford,
            jacoby=self.rules.jacoby,
            beavers=self.rules.beavers,
        )
