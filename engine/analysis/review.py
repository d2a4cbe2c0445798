"""A finished game, judged: what each decision cost, how well each player did, and whom the dice favoured."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from typing import TypeVar

from engine.analysis import evaluator, fair_play
from engine.board import START
from engine.plays import Play
from engine.transcript import Choice, Decision, Transcript

_INDIFFERENT = 0.001  # options this close together are no decision
_FAR_FROM_A_DOUBLE = 0.2  # nor is not doubling, when a double would cost more than this
_DIGITS = 4  # reviews are stored, and the engine is not sure of more

_Option = TypeVar("_Option", Play, Choice)


@dataclass(frozen=True, slots=True)
class Judgement:
    """What one decision cost, in units of its own cube."""

    decision: Decision
    loss: float
    measured: bool  # whether it counts towards its player's PR
    better: Play | Choice | None = None  # the best play or cube choice, if another was made

    @property
    def best(self) -> Play | Choice:
        """The best play or cube choice, whether or not it was made."""
        return self.better or self.decision.play or self.decision.choice


@dataclass(frozen=True, slots=True)
class Performance:
    """How one player did, in one game or several."""

    player: str
    losses: tuple[float, ...]  # one for each measured decision, in order
    luck: float  # the equity that the dice gave the player's side, less what they gave the other

    @property
    def decisions(self) -> int:
        """How many decisions were measured."""
        return len(self.losses)

    @property
    def pr(self) -> float | None:
        """None without a measured decision."""
        return fair_play.pr(self.losses)

    @property
    def agreement(self) -> float | None:
        """From 0 to 1, or None without a measured decision."""
        return fair_play.agreement(self.losses)


@dataclass(frozen=True, slots=True)
class Review:
    """One game."""

    players: tuple[Performance, ...]  # side 0's first
    judgements: tuple[Judgement, ...]  # in order, leaving out what was neither measured nor a mistake
    equities: tuple[float, ...]  # side 0's, in units of the cube: 0 at the start, then after each roll

    def worst(self, count: int, player: str | None = None) -> list[Judgement]:
        """The costliest measured mistakes, of everyone or of one player, worst first."""
        mistakes = [
            each
            for each in self.judgements
            if each.measured and each.loss and player in (None, each.decision.player)
        ]
        return sorted(mistakes, key=lambda each: -each.loss)[:count]


def review(transcript: Transcript, threads: int = 1, progress: Callable[[], None] = lambda: None) -> Review:
    """Judge a game, calling `progress` for each decision. Any number of threads gives the same result."""

    def examine(decision: Decision) -> _Finding:
        finding = _examine(decision)
        progress()
        return finding

    decisions = transcript.decisions
    if threads == 1:  # a new thread would start with the library's caches empty
        findings = list(map(examine, decisions))
    else:
        with ThreadPoolExecutor(threads) as pool:
            findings = list(pool.map(examine, decisions))
    uncounted = set(_uncounted_plays(decisions))
    judgements = [
        replace(found.judgement, measured=False) if index in uncounted else found.judgement
        for index, found in enumerate(findings)
        if found.judgement
    ]
    luck = sum(found.luck for found in findings)
    players = [
        Performance(player, _losses(judgements, player), round(-luck if side else luck, _DIGITS))
        for side, names in enumerate(transcript.sides)
        for player in names
    ]
    return Review(
        tuple(players),
        tuple(each for each in judgements if each.measured or each.loss),
        (0.0, *(round(found.equity, _DIGITS) for found in findings if found.equity is not None)),
    )


def total(reviews: Iterable[Review]) -> tuple[Performance, ...]:
    """Each player's performance over several games, in order of first appearance."""
    games: dict[str, list[Performance]] = {}
    for game in reviews:
        for performance in game.players:
            games.setdefault(performance.player, []).append(performance)
    return tuple(
        Performance(
            player, tuple(loss for each in own for loss in each.losses), sum(each.luck for each in own)
        )
        for player, own in games.items()
    )


@dataclass(frozen=True, slots=True)
class _Finding:
    judgement: Judgement | None = None
    luck: float = 0.0  # of side 0
    equity: float | None = None  # of side 0


def _examine(decision: Decision) -> _Finding:
    if decision.choice == "resign":
        return _Finding()
    if decision.choice != "play":
        return _Finding(_judge_cube(decision))
    position, play = decision.position, decision.play
    equities = {
        each.play: each.equity for each in evaluator.rate_plays(position, including=[play] if play else [])
    }
    judgement = None
    if play:
        # Only the likeliest plays are searched, so a close race among them does not show that none is bad.
        mattered = _differ(equities.values()) or _differ(
            each.equity for each in evaluator.rate_plays(position, plies=1)
        )
        judgement = _judge(decision, play, equities, mattered)
    if decision.suggested:
        return _Finding(judgement)
    sign = -1 if decision.side else 1
    luck = evaluator.luck(position, opening=position.board == START)
    return _Finding(judgement, sign * luck, sign * (equities[play] if play else max(equities.values())))


def _judge_cube(decision: Decision) -> Judgement:
    choice = decision.choice
    # A file may show a beaver without having said that they were allowed.
    position = replace(decision.position, beavers=True) if choice == "beaver" else decision.position
    action = evaluator.cube_action(position)
    options: dict[Choice, float]
    if choice in ("double", "no-double"):
        options = {"no-double": action.no_double, "double": action.double}
    elif decision.of_beaver:
        options = {"take": action.take, "drop": -action.drop}
    else:
        options = {answer: -equity for answer, equity in action.answers.items()}
    obvious = choice == "no-double" and action.no_double - action.double > _FAR_FROM_A_DOUBLE
    # A beaver that the rules do not allow is at least a take.
    made = choice if choice in options else "take"
    return _judge(decision, made, options, _differ(options.values()) and not obvious)


def _judge(decision: Decision, made: _Option, options: Mapping[_Option, float], mattered: bool) -> Judgement:
    best = max(options, key=options.__getitem__)
    loss = round(options[best] - options[made], _DIGITS)
    return Judgement(decision, loss, mattered and decision.deliberate, best if loss else None)


def _differ(equities: Iterable[float]) -> bool:
    ordered = sorted(equities)
    return ordered[-1] - ordered[0] > _INDIFFERENT


def _uncounted_plays(decisions: Sequence[Decision]) -> Iterator[int]:
    """The indexes of suggestions that their author went back on, and of plays that were another's idea."""
    suggestions: dict[str, int] = {}
    for index, decision in enumerate(decisions):
        if decision.choice != "play" or (decision.suggested and not decision.deliberate):
            continue
        if decision.deliberate and decision.player in suggestions:
            yield suggestions.pop(decision.player)
        if decision.suggested:
            suggestions[decision.player] = index
            continue
        if any(decisions[other].play == decision.play for other in suggestions.values()):
            yield index
        suggestions.clear()


def _losses(judgements: Iterable[Judgement], player: str) -> tuple[float, ...]:
    return tuple(each.loss for each in judgements if each.measured and each.decision.player == player)
