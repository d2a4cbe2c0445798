"""Showing a table again, when the chat has lost sight of it."""

import contextlib
from dataclasses import replace

from bot.club import Club
from engine.refusal import Refusal


async def show_again(club: Club, number: int) -> None:
    """Posts the turn in progress once more. Its clocks stop, and start anew when it has arrived."""
    if runner := club.tables.get(number):
        with contextlib.suppress(Refusal):  # it closed in the same instant
            await runner.change(lambda now: replace(now, shown=False) if now.table.game else now)
        runner.timer.restart()
