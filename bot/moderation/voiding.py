"""Making a game score nothing: in its record, on the ladder, and on its table's sheet and match."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy.ext.asyncio import AsyncConnection

from bot.chat.message import line, one_line, said, strong
from bot.chat.posts import Post
from bot.clubs.call import Call
from bot.delivery.outbox import storing
from bot.tables.runner import Runner
from engine import turns
from engine.record import Record
from engine.refusal import Refusal
from engine.table import Table
from storage import games, jobs, ladder, measurements, rulings
from storage.games import StoredGame
from storage.rulings import Ruling


async def void(call: Call, id: str, reason: str) -> str:
    """Returns what to tell the moderator. Who it was goes into the log, and not into the public record."""
    ruling = Ruling(call.club.time.now(), call.member.id, f"game {id}", "void", reason)
    for runner in call.club.tables.values():
        if runner.table.game and runner.table.game.id == id:
            await _void_live(call, runner, id, ruling)
            return f"Game {id} is void, and its seed is revealed."
    game = await call.read(lambda connection: games.get(connection, id))
    if game is None or game.club != call.club.id:
        raise Refusal(f"This club has no game {one_line(id, 20)} that has begun. `/games` lists the latest.")
    return await _void_finished(call, game, ruling)


async def _void_live(call: Call, runner: Runner, id: str, ruling: Ruling) -> None:
    def step(table: Table) -> Table:
        if table.game is None or table.game.id != id:
            raise Refusal(f"Game {id} ended just now. `/void {id}` again takes back its points.")
        _check_impartial(call, table.game.order)
        return turns.void(table, "", ruling.reason)

    await call.play(runner, step, lambda connection: rulings.add(connection, call.club.id, ruling))


async def _void_finished(call: Call, game: StoredGame, ruling: Ruling) -> str:
    club, record = call.club, game.record
    key = record.match_id or record.game
    # Somebody who has been forgotten is still in the entries of a losing score.
    entries = await call.read(lambda connection: ladder.entries(connection, key))
    _check_impartial(call, {*record.order, *entries})
    voided = replace(game, record=record.voided("", ruling.reason))
    news = line(strong(f"Game {record.game} is void"), f": {ruling.reason}" if ruling.reason else ".")
    post = club.addressed(Post(club=club.key, to="lobby", message=said(news)), game.table)
    corrected = False

    async def store(connection: AsyncConnection) -> None:
        nonlocal corrected
        await games.rewrite(connection, voided)
        await jobs.cancel(connection, game.seq)
        await measurements.withdraw(connection, game.seq)
        if corrected := await _earned_its_entries(connection, record):
            await ladder.withdraw(connection, key)
        await rulings.add(connection, club.id, ruling)
        await storing(club.id, [post])(connection)

    if runner := club.tables.get(game.table):
        await call.play(runner, lambda table: _without(table, record), store)
    else:
        await call.write(store)
    call.club.outbox.send([club.addressed(post, game.table)])
    if not corrected:
        return f"Game {record.game} is void. That changes nothing on the ladder."
    return f"Game {record.game} is void, and {'its match' if record.match_id else 'it'} is off the ladder."


def _check_impartial(call: Call, players: Collection[str]) -> None:
    if call.member.id in players:
        raise Refusal("You played in that game, so another moderator must void it.")


def _without(table: Table, record: Record) -> Table:
    match = table.match and table.match.without(record.game)
    return replace(table, sheet=table.sheet.voided(record.game, record.points), match=match)


async def _earned_its_entries(connection: AsyncConnection, record: Record) -> bool:
    """Whether a game or its match is on the ladder, and would not be without this game, just voided."""
    entries = await ladder.entries(connection, record.match_id or record.game)
    if not (entries and record.rules.match):
        return bool(entries)
    # One of the two may be under a pseudonym by now, and then the other's entry tells who won.
    known = next((player for player in record.order if player in entries), None)
    if known is None:
        return True
    winner = known if entries[known] > 0 else next(player for player in record.order if player != known)
    match = await games.of_match(connection, record.match_id)
    score = sum(max(game.record.points[winner], 0) for game in match)
    return record.points[winner] > 0 and score < record.rules.match.length
