"""Drawing, off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import TypeVarTuple

from bot.message import File, Message, ScoreSheet, signed
from bot.painter import Painter, board_file
from render import sheet
from render.scene import Scene

log = logging.getLogger(__name__)

Args = TypeVarTuple("Args")
_MAX_ALT = 1024


class Easel:
    def __init__(self) -> None:
        self.painter = Painter()  # idle unless somebody runs it
        self._threads = ThreadPoolExecutor(2, "drawing")

    async def draw(self, picture: Callable[[*Args], bytes], *args: *Args) -> bytes:
        return await asyncio.get_running_loop().run_in_executor(self._threads, picture, *args)

    async def illustrate(self, message: Message) -> Message:
        """The message with its picture as the first file. If drawing fails, its words still go out."""
        if (picture := message.picture) is None:
            return message
        try:
            file = await self.painter.paint(picture) if isinstance(picture, Scene) else None
            file = file or await asyncio.get_running_loop().run_in_executor(self._threads, _file, picture)
        except Exception:
            log.exception("A picture could not be drawn")
            return message
        return replace(message, files=(file, *message.files))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)


def _file(picture: Scene | ScoreSheet) -> File:
    if isinstance(picture, Scene):
        return board_file(picture)
    alt = f"{picture.title}. " + ", ".join(f"{row.name} {signed(row.total)}" for row in picture.rows)
    return File("score.png", sheet.draw(picture.title, picture.rows), alt[:_MAX_ALT])
