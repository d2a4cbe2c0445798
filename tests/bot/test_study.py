import io
import json
import re
import subprocess
import sys
from dataclasses import replace
from functools import cache

import pytest
from PIL import Image

from bot.chat.requests import Member, Request, Upload
from bot.wording import mistakes
from bot.wording.replay import replayed, scenes
from engine import notation
from engine import record as records
from engine.analysis import evaluator
from engine.analysis.review import review
from engine.analysis.study import Study
from engine.events import Move, Roll
from engine.formats import files, ids, mat, xgid
from engine.table import Options
from engine.verify import states
from tests.club import config_for, console_club
from tests.engine import tables

OPENING = "-b----E-C---eE---c-e----B-:0:0:1:31:0:0:0:0:10"
LAST_ROLL = "XGID=--A--A------------------b-:0:0:1:00:0:0:0:0:10"
SHORT = b"""5 point match

 Game 1
 Ann : 0                          Bo Li : 0
  1) 31: 24/23 13/10              42: 8/4 6/4
  2)  Doubles => 2                 Drops
      Wins 1 point
"""


@cache
def chouette(seed=3, seats=4):
    return tables.records(seed, Options(seats=seats, beavers=True), games=1, upset=0)[0]


def studied(record):
    series = files.of_record(record)
    return Study(series, tuple(map(review, series.games)))


def program(*args, cwd=None, check=True):
    command = [sys.executable, "-m", "bot", *map(str, args)]
    return subprocess.run(command, capture_output=True, text=True, check=check, cwd=cwd)


async def ask(club, name, command, typed="", data=None, size=None, where=None):
    async def read():
        assert size is None, "a file that is too large was downloaded"
        return data

    upload = None if data is None else Upload("match.mat", size or len(data), read)
    member = Member(name, name)
    return await club.app.inbox.request(
        Request(club=where or club.club, member=member, command=command, typed=typed, upload=upload)
    )


async def short_game(club, *names, options=""):
    """A few poor plays, and then the box leaves."""
    order = await club.start(*names, options=options)
    game = club.table().game
    for _ in range(6):
        await club.play_until(order[0], "move")
        await club.do(order[0], f"/move {club.first_play()}")
    await club.do(order[0], "/leave confirm")
    return game, order


async def test_a_review_has_figures_a_graph_and_a_page_for_each_player(club):
    game, (box, _) = await short_game(club, "ann", "bo")
    text = await club.do("cy", "/review")
    overview = club.messages[-1]
    assert all(re.search(rf"{name}: PR \d+\.\d in \d+ decisions?, luck [+-]", text) for name in ("ann", "bo"))
    assert [file.name for file in overview.files] == ["equity.png", "mistake-1.png", "mistake-2.png"]
    assert {choice.args["player"] for choice in overview.choices} == {"ann", "bo"}
    page = await club.do("cy", f"/review {game.lower()} {box.upper()}")
    assert set(re.findall(r"Move \d+: (\w+)", page)) == {box}
    assert await club.do("cy", f"/review {box}") == page
    assert "The players are" in await club.refused("cy", f"/review {game} zed")
    assert "There is no game ZZZZZZ" in await club.refused("cy", "/review zzzzzz")


@pytest.mark.parametrize("command", ["review", "replay", "export"])
async def test_a_game_in_play_is_hidden(club, command):
    await club.start("ann", "bo")
    assert "still hidden" in await club.refused("cy", f"/{command} {club.table().game}")


@pytest.mark.parametrize("seed", [3, 4])
def test_each_mistake_has_its_own_position_with_the_box_on_top(seed):
    record = chouette(seed)
    study, box = studied(record), record.order[0]
    boards = {game.board_of(1) for game in states(record)}
    assert {each.judgement.decision.choice for each in study.mistakes()} > {"play", "double"}
    for mistake in study.mistakes():
        decision, position = mistake.judgement.decision, ids.read(xgid.write(mistake.position))
        assert (position.board.flipped() if position.top else position.board) in boards
        assert position.dice == decision.position.dice
        assert 0 <= mistake.moment < len(study.equities)
        assert mistake.cubes == 1 or decision.player == box
    assert sum(each.cubes for each in study.mistakes()) == len(study.reviews[0].worst(10_000))


def test_the_review_of_a_full_table_with_long_names_fits_one_message():
    record = next(each for seed in range(99) if len((each := chouette(seed, 8)).order) == 8)
    record = replace(record, names=dict.fromkeys(record.order, "W" * 32))
    message = mistakes.of_game(studied(record), record.game, None)
    assert len(message.text()) < 1900 and len(message.files) == 5
    assert len({choice.label for choice in message.choices}) == len(message.choices) > 4


async def test_a_suggestion_is_reviewed_for_its_author_alone(club):
    box, captain, crew = await club.start("ann", "bo", "cy")
    game = await club.play_until(captain, "move")
    worst = evaluator.rate_plays(club.table().position, plies=1)[-1].play
    await club.do(crew, f"/suggest {notation.write(worst)}")
    await club.do(captain, "/adopt")
    await club.do(box, "/leave confirm")

    assert f"{crew} suggested" in await club.do(crew, f"/review {game} {crew}")
    for other in (box, captain):
        assert not re.search(rf"suggested|{crew}: PR", await club.do(other, f"/review {game}"))


async def test_an_uploaded_match_file_is_reviewed(club):
    text = (await ask(club, "cy", "review", data=SHORT)).message.text()
    assert re.search(r"1\. Move 3: Bo Li dropped, which cost 1\.\d+\. Best: take", text)
    assert "the file ends before the match does" in text
    text = (await ask(club, "cy", "review", "ann", SHORT)).message.text()
    assert "Ann played 3-1: 24/23 13/10" in text and "Best: 8/5 6/5" in text and "Bo Li" not in text
    assert "Bo Li dropped" in (await ask(club, "cy", "review", "bo li", SHORT)).message.text()


@pytest.mark.parametrize(
    ("data", "size", "told"),
    [
        (b"", 5_000_000, "over 1,000 KB"),
        (SHORT.replace(b"5 point", b"0 point") + SHORT[14:] * 50, None, "at most 50 games"),
        (b"\x89PNG\r\n\x1a\n", None, "not text"),
        (b'{"format": "chouette-game/1", "game"', None, "not whole JSON"),
        (b'// mine\n{"format": "chouette-game/1"}', None, "not whole JSON"),
    ],
    ids=["large", "long", "foreign", "cut off", "commented"],
)
async def test_a_file_that_cannot_be_reviewed_is_refused_with_the_cause(club, data, size, told):
    reply = await ask(club, "cy", "review", data=data, size=size)
    assert not reply.ok and told in reply.message.text()


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be"])
@pytest.mark.parametrize("wrapping", ["{}", "\n  {}", "```json\n{}```"])
def test_a_record_is_told_from_a_match_file_however_it_was_saved(encoding, wrapping):
    data = wrapping.format(records.write(chouette())).encode(encoding)
    assert files.read(data) == files.of_record(chouette())


@pytest.mark.parametrize("where", [None, "another club"])
async def test_the_engine_keeps_quiet_for_a_ladder_player_and_about_a_live_position(club, where):
    await club.start("ann", "bo")
    for reply in (
        await ask(club, "ann", "hint", LAST_ROLL, where=where),
        await ask(club, "bo", "review", data=SHORT, where=where),
    ):
        assert not reply.ok and "ladder game" in reply.message.text()
    live = xgid.write(club.table().position)
    assert "being played" in (await ask(club, "cy", "hint", live, where=where)).message.text()
    assert (await ask(club, "cy", "hint", LAST_ROLL, where=where)).ok
    assert (await ask(club, "ann", "position", live, where=where)).ok


async def test_a_file_that_reaches_a_live_position_is_refused(club):
    await club.start("ann", "bo")
    for _ in range(8):
        await club.play_until(club.table().mover, "move")
        await club.do(club.table().mover, f"/move {club.first_play()}")
    await club.play_until(club.table().mover, "move")
    log = club.app.directory.clubs[club.club].tables[1].table.game.log
    plays = [entry.play for entry in log if isinstance(entry, Move)] + [club.first_play()]
    rolls = [entry.dice for entry in log if isinstance(entry, Roll)][-len(plays) :]
    rows = [f"{a}{b}: {play}" for (a, b), play in zip(rolls, plays, strict=True)]
    reply = await ask(club, "cy", "review", data=_money_game(rows))
    assert not reply.ok and "being played" in reply.message.text()


async def test_a_hint_gives_the_best_play_or_the_cube_action(club):
    await club.do("ann", "/practice")  # which is no ladder game
    assert "Best: Double, take" in await club.do("ann", f"/hint {LAST_ROLL}")
    await club.do("ann", "/leave confirm")
    assert "White to play 3-1\n1. 8/5 6/5 +0." in await club.do("ann", f"/hint {OPENING}")


async def test_a_position_is_drawn_from_either_kind_of_id(club):
    text = await club.do("ann", "/position Position ID: 4HPwATDgc/ABMA Match ID: cIkFAAAAAAAA")
    assert f"XGID={OPENING[:32]}" in text
    assert club.messages[-1].picture.board.pips == 167
    assert "no position id" in await club.refused("ann", "/position hello")


async def test_a_chouette_exports_the_askers_game_or_the_one_named(club):
    game, (box, captain, crew) = await short_game(club, "ann", "bo", "cy")
    for asker, typed, member in [
        (crew, "mat", crew),
        (box, f"{game} mat", captain),
        ("dee", f"mat {crew}", crew),
        ("dee", f"{game} {crew}", crew),
    ]:
        assert f"{member}'s game against {box}" in await club.do(asker, f"/export {typed}")
        (duel,) = mat.read(club.messages[-1].files[0].data)
        assert duel.points == {box: -1, member: 1}
    assert "team" in await club.refused("dee", f"/export {game} mat {box}")
    await club.do("dee", "/export")
    assert records.read(club.messages[-1].files[0].data).game == game


async def test_a_match_exports_whole_in_chat_and_from_the_program(tmp_path):
    config = config_for(tmp_path)
    async with console_club(config) as club:
        await club.start("ann", "bo", options="match:3")
        for loser, winner in [("ann", "bo"), ("bo", "ann"), ("ann", "bo"), ("ann", "bo")]:
            last = club.table().game
            await club.do(loser, "/resign single")
            if club.table().game == last:  # a resignation that loses the match needs no answer
                await club.do(winner, "/accept")
        await club.do("ann", f"/export {last} mat")
        data = club.messages[-1].files[0].data
    assert [game.points["bo"] for game in mat.read(data)] == [1, -1, 1, 1]
    (tmp_path / "config.toml").write_text(f'[storage]\nurl = "{config.storage.url}"\n')
    assert program("export", last.lower(), "--format", "mat", cwd=tmp_path).stdout == data.decode()
    assert records.read(program("export", last, cwd=tmp_path).stdout).game == last


def test_namesakes_stay_two_players_in_a_match_file():
    record = chouette()
    record = replace(record, names=dict.fromkeys(record.order, "Zoë"))
    (duel,) = mat.read(files.match_file([record]).encode())
    assert duel.sides == (("Zoë",), ("Zoë 2",))
    assert duel.points["Zoë 2"] == record.points[record.order[1]]


async def test_a_replay_is_an_animated_picture(club):
    await short_game(club, "ann", "bo")
    await club.do("ann", "/replay")
    assert Image.open(io.BytesIO(club.messages[-1].files[0].data)).n_frames >= 8


def test_a_replay_shows_every_play_with_its_dice():
    record = chouette()
    plays = [event.play or "no move" for event in record.events if isinstance(event, Move)]
    assert [scene.headline.partition(": ")[2] for scene in scenes(record) if scene.dice] == plays


def test_a_replay_that_would_be_too_large_is_thinned():
    message = replayed(chouette(), max_bytes=300_000)
    assert 150_000 < len(message.files[0].data) <= 300_000
    assert "the replay shows" in message.text()


def test_the_program_reviews_a_file_as_json(tmp_path):
    (tmp_path / "a.mat").write_bytes(SHORT)
    run = program("review", tmp_path / "a.mat", "--json")
    ann, bo = json.loads(run.stdout)["players"]
    assert (ann["name"], ann["points"], ann["decisions"], ann["agreement"]) == ("Ann", 1, 2, 0)
    assert (bo["name"], bo["points"], bo["agreement"]) == ("Bo Li", -1, 0.5) and bo["pr"] > 200
    assert len(json.loads(run.stdout)["games"]) == 1
    assert "100%" in run.stderr


@pytest.mark.parametrize(
    "id",
    [
        [OPENING],
        ["-A-----------------o------:0:0:1:31:0:0:0:0:10"],
        ["Position", "ID:", "4HPwATDgc/ABMA", "Match", "ID:", "cIkFAAAAAAAA"],
    ],
)
def test_the_program_draws_an_id_however_it_is_given(tmp_path, id):
    program("board", *id, "-o", tmp_path / "a.png")
    assert Image.open(tmp_path / "a.png").width > 1000


def _money_game(plays):
    rows = zip(plays[::2], [*plays[1::2], ""], strict=False)
    body = "".join(f"{n:3}) {left:<40}{right}\n" for n, (left, right) in enumerate(rows, 1))
    return f"0 point match\n\n Game 1\n {'Ann : 0':<44}Bo : 0\n{body}".encode()
