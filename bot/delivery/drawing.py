"""Drawing, off the event loop."""

import asyncio
import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from functools import partial
from typing import TypeVar, TypeVarTuple

from bot.chat.message import Message
from bot.delivery.drawing_process import DrawingProcess, drawn

log = logging.getLogger(__name__)

T = TypeVar("T")
Args = TypeVarTuple("Args")


class Drawing:
    def __init__(self) -> None:
        self.process = DrawingProcess()  # idle unless somebody runs it
        self._threads = ThreadPoolExecutor(2, "drawing")

    async def draw(self, picture: Callable[[*Args], T], *args: *Args) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._threads, picture, *args)

    async def illustrate(self, message: Message) -> Message:
        """The message with its picture as the first file. If drawing fails, its words still go out."""
        if (picture := message.picture) is None:
            return message
        try:
            if (file := await self.process.draw(picture)) is None:
                file = await self.draw(partial(drawn, picture))
        except Exception:
            log.exception("A picture could not be drawn")
            return message
        return replace(message, files=(file, *message.files))

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
