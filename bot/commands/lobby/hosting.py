"""The host's commands."""

from random import Random

from bot.chat.message import Message, said
from bot.clubs.call import Call
from bot.commands import command
from bot.commands.lobby.joining import LEVEL
from bot.tables.practice import add_bot
from bot.tables.runner import Runner, Step
from bot.tables.state import TableState, new_seal
from engine import seating
from engine.analysis.practice import Level
from engine.refusal import Refusal


@command("start", "lobby", "Start your table, or start it again after a pause. For the host.")
async def start(call: Call, *, random: Random) -> Message | None:
    def step(state: TableState) -> TableState:
        return state.at(seating.start(state.table, new_seal(random)))

    runner = call.own_table()
    if runner.table.match and runner.table.phase == "waiting":
        await call.change(runner, step)  # either player may, or a host who is behind could sit it out
    else:
        await _as_host(call, step)
    return said("The table goes on after this game.") if runner.table.game else None


@command("addbot", "lobby", "Fill a seat with a practice bot. For the host.", LEVEL)
async def addbot(call: Call, level: Level = "club") -> None:
    await _as_host(call, lambda state: add_bot(state, level))


@command("removebot", "lobby", "Send the newest practice bot away. For the host.")
async def removebot(call: Call) -> Message | None:
    runner = await _as_host(call, lambda s: s.at(seating.remove_bot(s.table)))
    return said("It leaves when this game ends.") if runner.table.staying != runner.table.seats else None


@command("pause", "lobby", "Begin no new game until you start the table again. For the host.")
async def pause(call: Call) -> None:
    await _as_host(call, lambda s: s.at(seating.pause(s.table, call.member.id)))


@command("close", "lobby", "Make the current game the table's last. For the host.")
async def close(call: Call) -> None:
    await _as_host(call, lambda s: s.at(seating.last_game(s.table, call.member.id)))


async def _as_host(call: Call, step: Step) -> Runner:
    def checked(state: TableState) -> TableState:
        if (host := state.table.host) != call.member.id:
            raise Refusal(f"That is for the table's host, {state.name(host or '')}.")
        return step(state)

    runner = call.own_table()
    await call.change(runner, checked)
    return runner
