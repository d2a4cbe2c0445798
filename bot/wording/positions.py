"""What is said about a pasted position."""

from bot.chat.message import Choice, Line, Message, code, line, strong
from engine import notation
from engine.analysis.equities import Chances, CubeAction
from engine.analysis.hint import Hint
from engine.formats import gnubg, xgid
from engine.position import Position
from render.colours import SIDE_NAMES
from render.scene import of_position


def drawn(position: Position) -> Message:
    scene, id = of_position(position), xgid.write(position)
    lines = (line(strong(scene.headline)), line(code(id)), line("GNUbg ID: ", code(gnubg.write(position))))
    return Message(lines, picture=scene, choices=(Choice("Hint", "hint", {"id": id.removeprefix("XGID=")}),))


def advice(position: Position, hint: Hint) -> Message:
    """The best play is drawn."""
    mover = SIDE_NAMES[not position.top]
    lines = (
        line(strong(of_position(position).headline)),
        *_plays(hint),
        *(_cube(hint.cube) if hint.cube else ()),
        line(f"{mover}'s equity is {hint.equity:+.3f}. {mover} {_chances(hint.chances)}."),
        line(code(xgid.write(position))),
    )
    return Message(lines, picture=of_position(position, hint.plays[0].play if hint.plays else None))


def _plays(hint: Hint) -> list[Line]:
    return [
        line(
            f"{rank}. ",
            code(notation.write(each.play)) if each.play.steps else "No legal play",
            f" {each.equity:+.3f}",
            f" ({each.equity - hint.equity:+.3f})" * (rank > 1),
        )
        for rank, each in enumerate(hint.plays, 1)
    ]


def _cube(action: CubeAction) -> list[Line]:
    answers = (line(f"Double, {answer}: {equity:+.3f}") for answer, equity in action.answers.items())
    return [line(f"No double: {action.no_double:+.3f}"), *answers, line("Best: ", strong(action.verdict))]


def _chances(chances: Chances) -> str:
    return (
        f"wins {chances.win:.1%} of games, {chances.win_gammon:.1%} with a gammon,"
        f" and loses {chances.lose_gammon:.1%} by a gammon"
    )
