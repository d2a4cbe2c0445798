"""Lines from standard input, without holding up the event loop."""

import asyncio
import contextlib
import os
import sys
import threading
from collections.abc import AsyncIterator

_MAX_LINE = 10_000  # bytes; the rest of a longer line is passed over, and its command is refused as too long


async def input_lines() -> AsyncIterator[str]:
    """They are read one at a time, in a thread that cannot keep the program from ending."""
    loop = asyncio.get_running_loop()
    lines: asyncio.Queue[bytes] = asyncio.Queue()
    wanted = threading.Semaphore(0)

    def read() -> None:
        with os.fdopen(os.dup(sys.stdin.fileno()), "rb") as source, contextlib.suppress(RuntimeError):
            while wanted.acquire():
                line = rest = source.readline(_MAX_LINE)
                while len(rest) == _MAX_LINE and not rest.endswith(b"\n"):
                    rest = source.readline(_MAX_LINE)
                loop.call_soon_threadsafe(lines.put_nowait, line)  # fails if the program is ending

    threading.Thread(target=read, daemon=True).start()
    while True:
        wanted.release()
        if not (line := await lines.get()):
            return
        yield line.decode(errors="replace")
