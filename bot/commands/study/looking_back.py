"""Looking back at games and at positions. The engine's view is never given of a game in play."""

from bot.chat.message import File, Message, line, prose
from bot.chat.requests import Upload
from bot.clubs.call import Call
from bot.clubs.directory import Directory
from bot.commands import command
from bot.commands.arguments import Argument
from bot.commands.dice.checks import GAME
from bot.runtime.workers import Workers
from bot.study.live_games import check_not_live, check_not_playing
from bot.wording import mistakes, positions
from bot.wording.dice import record_file
from bot.wording.replay import replayed
from engine.analysis import hint as hints
from engine.analysis import review as reviews
from engine.analysis.study import Study
from engine.formats import files, ids
from engine.formats.files import Series
from engine.refusal import Refusal
from storage import games
from storage.games import StoredGame

POSITION = Argument("id", "An XGID or a GNU Backgammon id", "text", required=True)
MAX_GAMES, MAX_DECISIONS = 50, 3000  # of one upload: a long match, and some 20 seconds of a worker
_OPENING = 6  # decisions; so many games share these that they tell of none


@command(
    "review",
    "study",
    "Show each player's PR, luck and worst decisions in a finished game or a match file.",
    GAME,
    Argument("player", "A player's name, for more of their mistakes", "text"),
    Argument("file", "A game record, or a .mat or .txt export of another site", "file"),
    cost="studies",
)
async def review(
    call: Call, id: str | None = None, player: str | None = None, *, workers: Workers, directory: Directory
) -> Message:
    if call.request.upload:
        return await _review_upload(
            call, call.request.upload, " ".join(filter(None, (id, player))), workers, directory
        )
    game, whose = await _game_and_player(call, id, player)
    work = workers.study
    # Other members' suggestions were made in the team's chat, so not even a figure may tell of them.
    own = [suggestion for suggestion in game.suggestions if suggestion.by == call.member.id]
    study = await _studied(workers, await work.run(files.of_record, game.record, own))
    return await work.run(mistakes.of_game, study, game.record.game, whose)


@command("replay", "study", "Show a finished game as an animated picture.", GAME, public=True, cost="studies")
async def replay(call: Call, id: str | None = None, *, workers: Workers) -> Message:
    return await workers.study.run(replayed, (await call.finished_game(id)).record)


@command(
    "export",
    "study",
    "Get a finished game as a record, or as a match file for XG and GNU Backgammon.",
    GAME,
    Argument("format", "json for the record, or mat; json if left out", choices=("json", "mat")),
    Argument("member", "In a chouette, whose game against the box the match file holds", "member"),
    cost="studies",
)
async def export(
    call: Call,
    id: str | None = None,
    format: str | None = None,
    member: str | None = None,
    *,
    workers: Workers,
) -> Message:
    game, whose = await _game_and_player(call, id, member)
    record, names = game.record, files.names(game.record)
    if format == "json" or not (format or whose):
        told = f"The record of game {record.game}. For XG or GNU Backgammon: `/export {record.game} mat`."
        return Message((prose(told),), files=(record_file(record),))
    box, *team = record.order
    whose = whose or (call.member.id if call.member.id in team else team[0])
    match = await call.read(lambda c: games.of_match(c, record.match_id)) if record.match_id else [game]
    text = await workers.study.run(files.match_file, [each.record for each in match], whose)
    name = record.match_id or record.game
    held = "The match that began with game" if record.match_id else "Game"
    lines = [line(f"{held} {name}, for XG and GNU Backgammon.")]
    if len(team) > 1:
        other = prose(f"`/export {name} mat` and a name gives another member's.")
        lines.append(line(f"It holds {names[whose]}'s game against {names[box]}, the box. ", other))
    return Message(tuple(lines), files=(File(f"{name}.mat", text.encode()),))


@command("position", "study", "Draw a pasted XGID or GNU Backgammon id.", POSITION, public=True)
async def position(call: Call, id: str) -> Message:
    return positions.drawn(ids.read(id))


@command("hint", "study", "Show the best play or cube action in a pasted position.", POSITION, cost="studies")
async def hint(call: Call, id: str, *, workers: Workers, directory: Directory) -> Message:
    check_not_playing(directory, call.member.id)
    asked = ids.read(id)
    await check_not_live(directory, [asked])
    return positions.advice(asked, await workers.study.run(hints.hint, asked))


async def _review_upload(
    call: Call, upload: Upload, player: str, workers: Workers, directory: Directory
) -> Message:
    check_not_playing(directory, call.member.id)
    if upload.size > files.MAX_BYTES:
        raise Refusal(f"That file is over {files.MAX_BYTES // 1000:,} KB, which no record or match file is.")
    series = await workers.study.run(files.read, await upload.read())
    if len(series.games) > MAX_GAMES or sum(len(game.decisions) for game in series.games) > MAX_DECISIONS:
        raise Refusal(
            f"A review here takes at most {MAX_GAMES} games and {MAX_DECISIONS:,} decisions."
            " Split the file, or run `chouette review` on your own machine."
        )
    await check_not_live(
        directory, (each.position for game in series.games for each in game.decisions[_OPENING:])
    )
    whose = files.find_player(series.names, player) if player else None
    study = await _studied(workers, series)
    return await workers.study.run(mistakes.of_file, study, upload.name, whose)


async def _studied(workers: Workers, series: Series) -> Study:
    """A game at a time, so that other members' studies get their turns in a long match."""
    work = workers.study
    return Study(series, tuple([await work.run(reviews.review, game) for game in series.games]))


async def _game_and_player(call: Call, id: str | None, player: str | None) -> tuple[StoredGame, str | None]:
    """Words that name no game may name a player of the last one."""
    try:
        game = await call.finished_game(id)
    except Refusal as no_game:
        try:
            game = await call.finished_game(None)
            return game, files.find_player(files.names(game.record), " ".join(filter(None, (id, player))))
        except Refusal:
            raise no_game from None
    return game, files.find_player(files.names(game.record), player) if player else None
