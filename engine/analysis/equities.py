"""What an evaluation says. Every figure is the mover's, and an equity of 1 wins the cube as it stands."""

from dataclasses import dataclass
from typing import Literal

from engine.plays import Play

Answer = Literal["take", "drop", "beaver"]


@dataclass(frozen=True, slots=True)
class Chances:
    """How the game ends if it is played out. Gammons include backgammons, and wins include both."""

    win: float
    win_gammon: float
    win_backgammon: float
    lose_gammon: float
    lose_backgammon: float

    @classmethod
    def of_winning(cls, multiple: int) -> "Chances":
        """A certain single game, gammon or backgammon."""
        return cls(1.0, float(multiple >= 2), float(multiple >= 3), 0.0, 0.0)

    def flipped(self) -> "Chances":
        """The opponent's chances."""
        return Chances(
            1 - self.win, self.lose_gammon, self.lose_backgammon, self.win_gammon, self.win_backgammon
        )


@dataclass(frozen=True, slots=True)
class RatedPlay:
    """A legal play and what it is worth."""

    play: Play
    equity: float
    chances: Chances


@dataclass(frozen=True, slots=True)
class CubeAction:
    """The doubler's equity after each thing that can happen to the cube."""

    no_double: float
    take: float
    drop: float
    beaver: float | None  # None where a beaver is not allowed
    chances: Chances

    @property
    def answers(self) -> dict[Answer, float]:
        """The doubler's equity after each answer that is allowed."""
        answers: dict[Answer, float] = {"take": self.take, "drop": self.drop}
        return answers if self.beaver is None else {**answers, "beaver": self.beaver}

    @property
    def answer(self) -> Answer:
        """The best answer to a double."""
        return min(self.answers, key=self.answers.__getitem__)

    @property
    def double(self) -> float:
        """The equity of doubling an opponent who answers well."""
        return self.answers[self.answer]

    @property
    def verdict(self) -> str:
        """The right action, in the words that players use.

        >>> CubeAction(1.2, 2.1, 1.0, None, Chances(0.9, 0.5, 0, 0, 0)).verdict
        'Too good to double, drop'
        """
        if self.double > self.no_double:
            return f"Double, {self.answer}"
        return f"{'Too good to double' if self.no_double > self.drop else 'No double'}, {self.answer}"
