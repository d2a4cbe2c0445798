"""What a team says among itself."""

from bot.chat.message import Message
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.arguments import Argument
from bot.commands.play.checkers import PLAY, picked
from bot.commands.play.deciding import check_fresh, decide
from bot.tables.state import TableState
from bot.wording import team as words
from engine import turns
from engine.refusal import Refusal
from engine.table import Table


@command(
    "suggest", "play", "From the crew: show a play to the team alone.", PLAY, short=("s",), discreet=True
)
async def suggest(call: Call, play: str) -> Message | None:
    def act(state: TableState, seconds: float | None) -> Table:
        return turns.suggest(state.table, call.member.id, picked(call, state.table, play), seconds)

    return await decide(call, act, ("move",))


@command("suggestions", "play", "See the crew's suggestions for this roll. For the team.")
async def suggestions(call: Call) -> Message:
    runner = call.own_table()
    game = turns.team_game(runner.table, call.member.id)
    check_fresh(call.request, game)
    return words.suggestions(runner.state, game, call.member.id)


@command(
    "adopt",
    "play",
    "Make the play that the crew suggested. For the captain.",
    Argument("member", "Whose, if they differ", "member"),
    short=("a",),
    cost=None,
)
async def adopt(call: Call, member: str | None = None) -> Message | None:
    def act(state: TableState, seconds: float | None) -> Table:
        turns.team_game(state.table, call.member.id)
        typed = member and member.removeprefix("@").casefold()
        plays = {
            suggestion.play
            for suggestion in turns.suggestions(state.table)
            if typed
            in (None, suggestion.by.removeprefix("@").casefold(), state.name(suggestion.by).casefold())
        }
        if len(plays) != 1:
            raise Refusal("Name whose suggestion to adopt. `/suggestions` shows what there is for this roll.")
        return turns.move(state.table, call.member.id, plays.pop(), seconds)

    return await decide(call, act, ("move",))


@command(
    "team",
    "play",
    "Say something in the team's chat.",
    Argument("text", "What to say", "text", required=True),
    discreet=True,
)
async def team(call: Call, text: str) -> None:
    await call.play(call.own_table(), lambda table: turns.chat(table, call.member.id, text))
