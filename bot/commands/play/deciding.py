"""How a player's command reaches their game: only if the decision that it was meant for is still open."""

from collections.abc import Callable

from bot.chat.message import Message
from bot.chat.requests import Request
from bot.clubs.call import Call
from bot.commands.lobby import slow
from bot.tables.runner import Runner
from bot.tables.state import TableState
from bot.wording.slow import more_waiting
from bot.wording.turn import decision_for_all, status
from engine import notation, turns
from engine.game import Game
from engine.refusal import Refusal
from engine.table import Table
from engine.waiting import Wait, turn_of, waiting

Act = Callable[[TableState, float | None], Table]  # is given the member's thinking time


async def decide(call: Call, act: Act, answers: tuple[str, ...] = ()) -> Message | None:
    """`answers` are the kinds of decision that the command can be meant for."""
    runner, member = call.own_table(), call.member.id
    came_by_next = member in runner.state.shown_next

    def step(state: TableState) -> TableState:
        game = turns.live_game(state.table, member)
        check_fresh(call.request, game)
        meant = [wait for wait in waiting(state.table) if wait.kind in answers]
        meant = [wait for wait in meant if wait.player == member] or meant
        if answers:
            _check_in_time(call, state, game, meant)
        try:
            table = act(state, runner.clocks.thinking(meant[0].key) if meant else None)
        except (notation.Unreadable, notation.Illegal, notation.Ambiguous):
            raise
        except Refusal as refusal:
            waits = waiting(state.table)
            others = not any(wait.player == member for wait in waits)
            raise Refusal(f"{refusal} Waiting for {status(state)[0]}." if others else str(refusal)) from None
        return state.at(table)

    await call.change(runner, step)
    return _what_next(call, runner, came_by_next) if runner.state.slow else None


def _what_next(call: Call, runner: Runner, came_by_next: bool) -> Message | None:
    """Whoever came by `/next` is not looking at the table's own posts."""
    member = call.member.id
    if runner.state.waits_for(member):
        return slow.ready_to_play(runner, member) if came_by_next else None
    others = len(call.club.tables.waiting_for(member))
    return more_waiting(runner.number, others) if others or came_by_next else None


def check_fresh(request: Request, game: Game) -> None:
    decision = request.decision
    if decision and decision != turn_of(game) and decision != decision_for_all(game):
        raise Refusal("That was for an earlier moment of the game. `/board` shows how it stands now.")


def existed(call: Call, state: TableState, key: str) -> bool:
    """Whether a decision was open when the command was sent. If not, the command was not meant for it."""
    return bool(call.request.decision) or state.opened.get(key, 0) <= (call.request.sent_at or 0)


def _check_in_time(call: Call, state: TableState, game: Game, meant: list[Wait]) -> None:
    keys = [wait.key for wait in meant if wait.kind != "window"] or [turn_of(game)]
    if not any(existed(call, state, key) for key in keys):
        raise Refusal("That came too late: the game has moved on. `/board` shows how it stands now.")
