"""The drawing process is stopped, hangs, falls behind or talks nonsense, and no board is the worse for it."""

import asyncio
import io
import signal
import time

import numpy as np
import pytest
from PIL import Image

from bot import painter as module
from bot.message import ScoreSheet
from bot.painter import Painter
from render import board
from render.sheet import Row
from tests.memory_chat import until
from tests.render.scenes import game

SCENES = list(game(3, 12))


@pytest.fixture
async def painter(monkeypatch):
    monkeypatch.setenv("PYTHONUNBUFFERED", "1")  # as in most containers
    painter = Painter()
    running = asyncio.create_task(painter.run())
    await until(lambda: painter.process)
    yield painter
    assert not running.done()
    running.cancel()
    await asyncio.wait([running])


async def test_a_queue_of_boards_comes_whole_though_the_process_is_paused_while_it_writes(painter):
    files = asyncio.gather(*map(painter.paint, SCENES))
    await asyncio.sleep(0)
    for sent in (signal.SIGSTOP, signal.SIGCONT) * 10:
        time.sleep(0.05)  # nobody reads, so the pipe fills up
        painter.process.send_signal(sent)
    for scene, file in zip(SCENES, await files, strict=True):
        assert np.array_equal(Image.open(io.BytesIO(file.data)), board.paint(scene).pixels)


async def test_a_score_sheet_is_the_same_as_a_threads(painter):
    scores = ScoreSheet("Table 1", (Row("Ann", (2,), 2), Row("Bo", (-2,), -2)))
    file = await painter.paint(scores)
    assert (file, file.alt) == (module.drawn(scores), "Table 1. Ann +2, Bo -2")


async def test_a_process_that_is_behind_is_not_taken_for_one_that_hangs(painter, monkeypatch):
    monkeypatch.setattr(module, "_PATIENCE", 2)
    receive = module._receive

    async def slowly(pipe):
        await asyncio.sleep(0.25)
        return await receive(pipe)

    monkeypatch.setattr(module, "_receive", slowly)
    assert all(await asyncio.gather(*map(painter.paint, SCENES)))


async def test_a_process_that_hangs_is_given_up(painter, monkeypatch, caplog):
    monkeypatch.setattr(module, "_PATIENCE", 0.05)
    painter.process.send_signal(signal.SIGSTOP)
    assert await asyncio.gather(*map(painter.paint, SCENES[:2])) == [None, None]
    await until(lambda: "The drawing process has gone (TimeoutError)" in caplog.text)


async def test_a_garbled_reply_ends_only_the_process(painter, caplog):
    painter.process.stdout.feed_data(b"\0\0\0\3???")
    assert await painter.paint(SCENES[0]) is None
    await until(lambda: "The drawing process has gone (UnpicklingError)" in caplog.text)
