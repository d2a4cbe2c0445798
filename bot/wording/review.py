"""What is said about a game that has been judged."""

from collections.abc import Callable, Sequence

from bot.chat.message import Choice, Line, Message, counted, line, prose, strong
from engine.analysis.review import Performance, Review
from engine.record import Record


def summary(record: Record, review: Review) -> Message:
    """The few lines that follow a game by themselves."""
    lines = (
        line(strong(f"Game {record.game} in figures")),
        *figures(review.players, record.name),
        prose(f"A lower PR is better. `/review {record.game}` shows the mistakes."),
    )
    game = {"id": record.game}
    return Message(lines, choices=(Choice("Review", "review", game), Choice("Replay", "replay", game)))


def figures(players: Sequence[Performance], name: Callable[[str], str]) -> list[Line]:
    return [
        line(strong(name(each.player)), f": {_skill(each)}, luck {round(each.luck, 2) + 0:+.2f}")
        for each in players
    ]


def _skill(performance: Performance) -> str:
    if performance.pr is None:
        return "nothing to decide"
    return f"PR {performance.pr:.1f} in {counted(performance.decisions, 'decision')}"
