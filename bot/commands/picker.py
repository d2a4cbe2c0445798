"""Building a play checker by checker, or picking it from a list, in a message that only its maker sees.

Nothing is stored: each choice carries the steps so far, and only Confirm is a real command.
"""

from collections.abc import Sequence
from dataclasses import replace

from bot.chat.message import Choice, Message, code, line, prose
from bot.chat.requests import Picker, Request
from bot.commands.play.deciding import check_fresh
from bot.tables.state import TableState
from bot.wording.game import dice
from bot.wording.scene import scene
from engine import notation, rules, turns
from engine.board import BAR, OFF, Board, Dice
from engine.plays import Play, Step, after_steps, legal_plays, next_steps
from engine.refusal import Refusal
from engine.waiting import turn_of

_MOST_PLAYS = 25  # more are no help as a list
_MOST_STEPS = 15  # one die never offers more: a side has no more checkers


def picker(state: TableState, request: Request) -> Picker:
    """What follows a choice of `/move` or `/suggest` that names no play."""
    member = request.member.id
    game = turns.live_game(state.table, member)
    check_fresh(request, game)
    if game.dice is None:
        raise Refusal("There is no roll to play just now.")
    if request.command == "move":  # a choice to suggest is shown to the crew alone
        rules.check_move(game, member)
    plays = legal_plays(game.board, game.dice)

    def leading_to(label: str, steps: Sequence[Step], **more: str) -> Choice:
        return Choice(label, request.command, {"steps": _spelled(steps), **more}, turn_of(game))

    made = _followed(game.board, game.dice, request.args.get("steps", ""))
    so_far = Play(made, after_steps(game.board, made))
    written, onward = notation.write(so_far), next_steps(game.board, game.dice, made)
    controls = [leading_to("Undo", made[:-1])] * bool(made)
    if not onward:
        controls.append(Choice("Confirm", request.command, {"play": written}, turn_of(game)))
        words = line(f"{dice(game.dice)}: ", code(written), f". Confirm to {_verb(request)} it.")
    elif made:
        words = line(f"{dice(game.dice)}: ", code(written), " so far. Move the next checker.")
    else:
        words = prose(f"{dice(game.dice)} to {_verb(request)}. Move one checker at a time.")
    if len(onward) > _MOST_STEPS:
        die, other = sorted(game.dice, reverse=request.args.get("die") != str(min(game.dice)))
        onward = [step for step in onward if step.die == die]
        controls.append(leading_to(f"Play the {other} first", made, die=str(other)))

    picture = scene(state, game, f"{dice(game.dice)}: {written or 'your play'}", state.table.rated)
    if made:
        picture = replace(picture, board=so_far.after, arrows=made, arrows_by=game.turn)
    steps = tuple(leading_to(_label(step, onward), (*made, step)) for step in onward)
    return Picker(
        Message((words,), picture=picture, choices=steps, secret=True),
        tuple(leading_to(notation.write(play), play.steps) for play in plays if len(plays) <= _MOST_PLAYS),
        tuple(controls),
    )


def _verb(request: Request) -> str:
    return "play" if request.command == "move" else "suggest"


def _spelled(steps: Sequence[Step]) -> str:
    return "_".join(f"{step.start}.{step.die}" for step in steps)


def _followed(board: Board, rolled: Dice, spelled: str) -> tuple[Step, ...]:
    made: tuple[Step, ...] = ()
    for word in filter(None, spelled.split("_")):
        step = next((step for step in next_steps(board, rolled, made) if _spelled([step]) == word), None)
        if step is None:
            raise Refusal("That checker cannot be moved so.")
        made = (*made, step)
    return made


def _label(step: Step, among: Sequence[Step]) -> str:
    start, end = "bar" if step.start == BAR else step.start, "off" if step.end == OFF else step.end
    either_die = sum((other.start, other.end) == (step.start, step.end) for other in among) > 1
    return f"{start}/{end}{'*' * step.hit}" + f" with the {step.die}" * either_die
