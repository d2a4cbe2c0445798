"""A member's seed, a game's seeds and rolls, and verifying them."""

import asyncio
import contextlib
from collections.abc import Awaitable

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.message import File, Message, code, line, prose, said
from bot.clubs.call import Call, game_id
from bot.commands import command
from bot.commands.arguments import TABLE, Argument
from bot.delivery.drawing import Drawing
from bot.wording import dice as words
from engine import dice as fair_dice
from engine import verify as verifier
from engine.refusal import Refusal
from render import dice_chart
from storage import games as stored_games
from storage import members

GAME = Argument("id", "A game's id; your last game if left out")
MEMBER = Argument("member", "Whose; your own if left out", "member")
_GAMES_LISTED = 10


@command(
    "seed",
    "dice",
    "Show or set your seed, which goes into the dice of your games.",
    Argument("text", "Up to 64 letters, digits, dots, underscores and dashes", "text"),
)
async def seed(call: Call, text: str | None = None) -> Message:
    if text is None:
        return said(line("Your seed is ", code(call.profile.seed), prose(". `/seed` and a word changes it.")))
    club, member, new = call.club.id, call.member.id, fair_dice.player_seed(text)

    def store(connection: AsyncConnection) -> Awaitable[bool]:
        return members.change(connection, club, member, seed=new)

    for runner in call.club.tables.of(member):
        await runner.play(lambda table: table.with_seat(member, seed=new))
    await call.write(store)
    call.profile.seed = new
    return said(line("Your seed is ", code(new), " from your next game."))


@command(
    "game",
    "dice",
    "Show a game's commitment, client seed and rolls.",
    Argument("id", "A game's id; the current game if left out"),
    TABLE,
)
async def game(call: Call, id: str | None = None) -> Message:
    if id is None:
        runner = None
        with contextlib.suppress(Refusal):  # with no table to mean, it is the last game that ended
            runner = call.watched_table()
        if runner and runner.table.game:
            return words.live(runner.state, runner.table.game)
        if runner and not runner.table.sheet.games:
            return words.sealed(runner.table.seals[0])
    for runner in call.club.tables.values() if id else ():
        live = runner.table.game
        if live and live.id == game_id(id or ""):
            return words.live(runner.state, live)
        for seal in runner.table.seals:
            if seal.game == game_id(id or ""):
                return words.sealed(seal)
    return words.finished((await call.finished_game(id)).record)


@command("reveal", "dice", "Show a finished game's seeds.", GAME)
async def reveal(call: Call, id: str | None = None) -> Message:
    return words.revealed((await call.finished_game(id)).record)


@command(
    "verify",
    "dice",
    "Check every roll, play and point of a finished game.",
    GAME,
    Argument("roll", "The roll to print a shell line for", "integer"),
    public=True,
)
async def verify(call: Call, id: str | None = None, roll: int | None = None) -> Message:
    record = (await call.finished_game(id)).record
    if roll is not None and not 1 <= roll <= len(record.rolls):
        raise Refusal(f"The rolls of game {record.game} are numbered 1 to {len(record.rolls)}.")
    try:
        await asyncio.to_thread(verifier.verify, record)
    except verifier.Unsound as fault:
        return words.unsound(record, str(fault))
    return words.verified(record, roll)


@command("games", "dice", "List the latest finished games.", Argument("member", "Only theirs", "member"))
async def games(call: Call, member: str | None = None) -> Message:
    whose = (await call.find_member(member)).id if member else None
    latest = await call.read(
        lambda connection: stored_games.latest(connection, call.club.id, whose, _GAMES_LISTED)
    )
    return (
        said(*(words.listed_game(game.record) for game in latest))
        if latest
        else said("No game has ended yet.")
    )


@command("dice", "dice", "Show how the dice have fallen in a member's games.", MEMBER, public=True)
async def dice(call: Call, member: str | None = None, *, drawing: Drawing) -> Message:
    whose = await call.find_member(member)
    message = words.statistics(whose.name, whose.dice)
    if not whose.dice.dice:
        return message
    chart = await drawing.draw(dice_chart.draw, whose.dice, f"Dice in {whose.name}'s games")
    return Message(message.lines, files=(File("dice.png", chart, "A chart of how often each face came up."),))
