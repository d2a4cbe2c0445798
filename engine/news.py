"""What a table has to tell after a change, beside its game's own rolls and events."""

from dataclasses import dataclass
from typing import Literal

from engine.dice import Seal
from engine.events import Event, Roll
from engine.game import Game
from engine.match import Match

Why = Literal["left", "timeouts", "removed", "replaced"]


@dataclass(frozen=True, slots=True)
class Suggestion:
    """A crew member's play for one roll. It is kept for fair play, and never put in a record."""

    by: str
    roll: int
    play: str
    seconds: float | None = None


@dataclass(frozen=True, slots=True)
class Chat:
    """Words for the team alone."""

    by: str
    text: str


@dataclass(frozen=True, slots=True)
class Opened:
    seal: Seal


@dataclass(frozen=True, slots=True)
class Said:
    """A small thing that one player did or became."""

    player: str
    what: Literal["sat", "host", "hold", "away", "pause", "last game"]


@dataclass(frozen=True, slots=True)
class Stood:
    player: str
    why: Why


@dataclass(frozen=True, slots=True)
class Announced:
    """The table's lineup is to be posted, and the id of that message is the nonce."""


@dataclass(frozen=True, slots=True)
class Began:
    game: Game


@dataclass(frozen=True, slots=True)
class Logged:
    entry: Event | Roll
    game: Game  # just after it


@dataclass(frozen=True, slots=True)
class Ended:
    game: Game
    rated: bool
    suggestions: tuple[Suggestion, ...]
    match: Match | None  # with this game counted


@dataclass(frozen=True, slots=True)
class MatchEnded:
    match: Match
    winner: str
    rated: bool


@dataclass(frozen=True, slots=True)
class Closed:
    unused: tuple[Seal, ...]


News = Opened | Said | Stood | Announced | Began | Logged | Suggestion | Chat | Ended | MatchEnded | Closed
