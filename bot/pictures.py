"""Drawing, off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVarTuple

from bot.message import File, Message, ScoreSheet, signed
from engine.board import START
from render import board, sheet, words
from render.scene import CubeFace, Scene, Sitter

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
_MAX_ALT = 1024


class Easel:
    def __init__(self) -> None:
        self._threads = ThreadPoolExecutor(2, "drawing")

    def warm(self) -> None:
        """Starts on a board that nobody wants: the first costs as much as fifty, in fonts and tiles."""
        sitters = (Sitter("Ann", "box", 1, to_act=True), Sitter("Bo", "captain", -1, CubeFace(1, "centre")))
        for turn in (0, 1):
            self._threads.submit(board.draw, Scene(START, turn, sitters, "Ann to play", (6, 5)))

    async def draw(self, picture: Callable[[*Args], bytes], *args: *Args) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._threads, picture, *args)

    async def illustrate(self, message: Message) -> Message:
        """The message with its picture as the first file. If drawing fails, its words still go out."""
        if message.picture is None:
            return message
        try:
            file = await asyncio.get_running_loop().run_in_executor(self._threads, _file, message.picture)
        except Exception:
            log.exception("A picture could not be drawn")
            return message
        return replace(message, files=(file, *message.files))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _file(picture: Scene | ScoreSheet) -> File:
    if isinstance(picture, Scene):
        return File("board.png", board.draw(picture), words.describe(picture))
    alt = f"{picture.title}. " + ", ".join(f"{row.name} {signed(row.total)}" for row in picture.rows)
    return File("score.png", sheet.draw(picture.title, picture.rows), alt[:_MAX_ALT])
