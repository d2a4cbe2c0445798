"""Rolling, moving, and looking at the board."""

import re
from dataclasses import replace

from bot.chat.message import Message, Span, line, prose, said
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import SWITCH, Argument
from bot.commands.play.deciding import decide
from bot.tables.state import TableState
from bot.wording import paging
from bot.wording import result as result_words
from bot.wording import table as table_words
from bot.wording import turn as turn_words
from bot.wording.game import dice
from engine import notation, rules, turns
from engine.game import Game
from engine.plays import legal_plays
from engine.refusal import Refusal
from engine.table import Table
from engine.waiting import turn_of
from render import words
from render.scene import Scene

PLAY = Argument("play", "Such as 8/5 6/5, bar/22 or 6/off", "play", required=True)
_TABLE = Argument("table", "A table's number, if you only watch", "integer")
_PLAYS_A_PAGE = 60


@command("roll", "play", "Roll the dice. From the crew it means: I am not doubling.", short=("r",), cost=None)
async def roll(call: Call) -> Message | None:
    runner, member = call.own_table(), call.member.id
    following = await decide(call, lambda state, _: turns.roll(state.table, member), ("roll", "window"))
    table = runner.table
    if table.game and table.huddle.asked and table.game.mover == member and len(table.members) > 1:
        return said("The dice are rolled as soon as the crew has had its chance to double.")
    return following


@command("move", "play", "Move the checkers.", PLAY, short=("m",), cost=None)
async def move(call: Call, play: str) -> Message | None:
    def act(state: TableState, seconds: float | None) -> Table:
        rules.check_move(turns.live_game(state.table, call.member.id), call.member.id)
        return turns.move(state.table, call.member.id, picked(state, call.member.id, play), seconds)

    return await decide(call, act, ("move",))


@command(
    "plays",
    "play",
    "List the legal plays by number.",
    Argument("page", "Of a long list", "integer"),
    short=("p",),
)
async def plays(call: Call, page: int = 1) -> Message:
    runner, member = call.watched_table(), call.member.id
    game = runner.table.game
    if game is None or game.dice is None:
        raise Refusal("There is no roll to play just now.")
    numbered = [f"{n:>3}  {play}" for n, play in enumerate(_written(game), 1)]
    shown, pages = paging.cut(numbered, page, _PLAYS_A_PAGE)

    def noted(state: TableState) -> TableState:
        same_roll = state.table.game is not None and turn_of(state.table.game) == turn_of(game)
        news = same_roll and member in state.table.members and member not in state.listed
        return replace(state, listed=(*state.listed, member)) if news else state

    await runner.change(noted)
    more = f" `/plays {page + 1}` goes on." * (page < pages)
    return said(
        line(f"The plays of {dice(game.dice)}. ", prose(f"`/move 1` makes the first.{more}")),
        line(Span("\n".join(shown), "block")),
    )


@command("bearoff", "play", "Let the club bear off for you once contact is over.", SWITCH)
async def bearoff(call: Call, setting: bool = True) -> Message:
    await call.play(call.own_table(), lambda t: turns.advance(t.with_seat(call.member.id, bears_off=setting)))
    return said(f"Automatic bear-off is {'on' if setting else 'off'} for you at this table.")


@command(
    "board",
    "play",
    "Show the position, as a picture or in words.",
    Argument("form", "In words", choices=("text",)),
    _TABLE,
    short=("b",),
)
async def board(call: Call, form: str | None = None, table: int | None = None) -> Message:
    runner = call.watched_table(table)
    state = runner.state
    if state.table.game is None:
        return table_words.card(state)
    message = turn_words.turn(state, runner.seconds_left(), ping=False, viewer=call.member.id)
    message = replace(message, table=state.number)
    if form and isinstance(message.picture, Scene):
        return replace(message, lines=(line(words.describe(message.picture)),), picture=None)
    return message


@command("score", "play", "Show the table's score sheet, or the score of its match.", _TABLE)
async def score(call: Call, table: int | None = None) -> Message:
    return result_words.score(call.watched_table(table).state)


def picked(state: TableState, member: str, text: str) -> str:
    """The play that a number from /plays stands for, or else the text itself.

    A bare number counts only from one who has seen this turn's list, so that a stray "31" moves nothing.
    """
    game, number = state.table.game, re.fullmatch(r"(#?)([0-9]{1,4})\.?", text)
    if not (game and game.dice and number):
        return text
    if not number[1] and member not in state.listed:
        raise Refusal(
            "To play by number, ask for this roll's list first: `/plays`. Or type a play like 8/5 6/5."
        )
    written = _written(game)
    if not 1 <= int(number[2]) <= len(written):
        raise Refusal(f"The plays are numbered 1 to {len(written)}.")
    return written[int(number[2]) - 1]


def _written(game: Game) -> list[str]:
    assert game.dice is not None
    return [notation.write(play) for play in legal_plays(game.board, game.dice)]
