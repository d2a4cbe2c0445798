"""The reviews of a series of games, taken together: its costliest mistakes, and where each one fell."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.analysis.review import Judgement, Performance, Review, total
from engine.cubes import other
from engine.formats.files import Series
from engine.position import Position
from engine.transcript import Transcript


@dataclass(frozen=True, slots=True)
class Mistake:
    judgement: Judgement
    game: int  # from 1
    move: int  # the roll of that game which it played, or came before
    moment: int  # its place in the study's equities
    cubes: int = 1  # a box can make the same mistake on several

    @property
    def position(self) -> Position:
        """With side 0 at the top, as it sat at the table."""
        decision = self.judgement.decision
        position = decision.position
        if decision.of_beaver:  # no id can hold a beaver on offer, so it stands as taken
            position = replace(position, doubled=False, cube=2 * position.cube, owner="opponent")
        return replace(position, top=(other(decision.side) if position.doubled else decision.side) == 0)


@dataclass(frozen=True, slots=True)
class Study:
    series: Series
    reviews: tuple[Review, ...]  # one for each game

    @property
    def players(self) -> tuple[Performance, ...]:
        return total(self.reviews)

    @property
    def equities(self) -> list[float]:
        """Those of the first game's side 0, one game after another."""
        first = self.series.games[0].sides[0]
        return [
            -equity if game.sides[1] == first else equity
            for game, review in zip(self.series.games, self.reviews, strict=True)
            for equity in review.equities
        ]

    def mistakes(self, player: str | None = None) -> list[Mistake]:
        """Everybody's or one player's, worst first."""
        found, start = list[Mistake](), 0
        for number, (game, review) in enumerate(zip(self.series.games, self.reviews, strict=True), 1):
            found += _placed(game, review.worst(len(review.judgements), player), number, start)
            start += len(review.equities)
        return sorted(found, key=lambda each: -each.judgement.loss)


def _placed(game: Transcript, judgements: list[Judgement], number: int, start: int) -> Iterator[Mistake]:
    rolls, before = 0, {}
    for decision in game.decisions:
        before[decision] = rolls
        rolls += decision.choice == "play" and not decision.suggested
    for judgement, cubes in Counter(judgements).items():
        rolled = before[judgement.decision]
        yield Mistake(
            judgement, number, rolled + 1, start + rolled + (judgement.decision.choice == "play"), cubes
        )
