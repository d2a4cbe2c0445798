"""Practice bots at a table: their seats, and what the workers choose for them and for lapsed clocks."""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace

from bot.runtime.workers import Pool
from bot.tables.state import TableState
from engine import notation, seating, turns
from engine.analysis import practice
from engine.analysis.practice import Level
from engine.plays import Play
from engine.table import MAX_TIMEOUTS, Seat, Table
from engine.waiting import Wait

_OWLS = "Tawny Snowy Barn Scops Eagle Pygmy Elf Hawk Boreal Ural Sooty Masked Spotted Barred Pharaoh".split()  # noqa: SIM905


def add_bot(state: TableState, level: Level) -> TableState:
    owl = next(owl for owl in _OWLS if not state.table.seat(f"bot:{owl.lower()}"))
    player = f"bot:{owl.lower()}"
    return state.at(seating.sit(state.table, Seat(player, bot=level))).named(player, f"{owl}Bot")


async def decide(pool: Pool, table: Table, wait: Wait, noise: int) -> Callable[[Table], Table]:
    """What a practice bot does about a decision. The worker is given a position, and never a seed."""
    game, bot = table.game, wait.player
    seat = table.seat(bot)
    assert game and seat and seat.bot
    level = seat.bot
    if wait.kind == "move":
        play = await pool.run(practice.choose_play, game.position(), level, noise)
        return lambda table: turns.move(table, bot, notation.write(play))
    if wait.cube is None:
        # The box turns all of its cubes or none, so the larger stake decides.
        votes = 0
        for position, cubes in Counter(map(game.position, game.turnable(bot))).items():
            doubles = await pool.run(practice.should_double, position, level, noise)
            votes += (1 if doubles else -1) * position.cube * cubes
        return lambda table: turns.double(table, bot) if votes > 0 else turns.roll(table, bot)
    cube = game.cube(wait.cube)
    offer, position = cube.offer, game.position(cube)
    assert offer is not None
    reply: turns.Reply
    if offer.kind == "resignation":
        by_mover, position = offer.by == game.turn, replace(position, doubled=False)
        accepts = await pool.run(practice.accepts_resignation, position, by_mover, offer.multiple)
        reply = "accept" if accepts else "decline"
    elif offer.kind == "beaver":
        reply = "take" if await pool.run(practice.takes_beaver, position, level, noise) else "drop"
    else:
        reply = await pool.run(practice.answer_double, position, level, noise)
    return lambda table: turns.answer(table, bot, reply, [cube.member])


async def lapsed_play(pool: Pool, table: Table, noise: int) -> Play:
    """The engine's best, but only a club player's for one who has walked away."""
    assert table.game is not None
    seat = table.seat(table.game.mover)
    level: Level = "club" if seat and seat.timeouts >= MAX_TIMEOUTS else "champion"
    return await pool.run(practice.choose_play, table.game.position(), level, noise)
