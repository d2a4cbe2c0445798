"""What a worker process makes of one finished game."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from pydantic import ConfigDict, TypeAdapter

from bot.chat.message import Message
from bot.wording.review import summary
from engine.analysis import practice
from engine.analysis.review import review
from engine.events import Leave
from engine.news import Suggestion
from engine.record import Record
from engine.replay import transcript
from engine.verify import states
from storage.measurements import Measurement


@dataclass(frozen=True, slots=True)
class GameFigures:
    __pydantic_config__ = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    members: dict[str, Measurement]
    summary: Message | None  # None if nobody decided anything

    def dump(self) -> str:
        return _STORED.dump_json(self).decode()

    @staticmethod
    def load(stored: str) -> "GameFigures":
        return _STORED.validate_json(stored)


_STORED = TypeAdapter(GameFigures)


def measure(record: Record, suggestions: Sequence[Suggestion]) -> GameFigures:
    # The summary is public, so it is of the record alone: the figures would give the team's talk away.
    public = review(transcript(record))
    whole = review(transcript(record, suggestions)) if suggestions else public
    risks = _gammon_risks(record)
    members = {}
    for member in (seed.member for seed in record.seeds):
        own = [each for each in whole.judgements if each.measured and each.decision.player == member]
        seconds = tuple(each.decision.seconds for each in own if each.decision.seconds is not None)
        members[member] = Measurement(
            record.game, tuple(each.loss for each in own), seconds, risks.get(member, 0)
        )
    return GameFigures(
        members, summary(record, public) if any(each.decisions for each in public.players) else None
    )


def _gammon_risks(record: Record) -> dict[str, float]:
    """What each player who left stood to lose.

    Leaving a match loses all of it, and whoever has been doubled could drop at the same price: no dodge.
    """
    if record.rules.match or not any(isinstance(event, Leave) for event in record.events):
        return {}
    risks = {}
    for game, after in pairwise(states(record)):
        if isinstance(left := after.log[-1], Leave):
            on_turn = game.side(left.by) == game.turn
            cubes = [
                c
                for c in game.cubes_of(left.by)
                if not (game.position(c).doubled and game.answerer(c) == left.by)
            ]
            risks[left.by] = max(
                (round(practice.gammon_risk(game.position(c), on_turn), 3) for c in cubes), default=0
            )
    return risks
