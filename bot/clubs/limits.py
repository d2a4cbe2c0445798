"""How much one member may ask for, so that a flood starves nobody."""

import math
from typing import Literal

from bot.chat.message import counted
from bot.config import Limits
from engine.refusal import Refusal

Cost = Literal["commands", "tables", "studies"]


class Flooding(Refusal):
    """`again` is true when the member has been told already."""

    def __init__(self, message: str, again: bool) -> None:
        super().__init__(message)
        self.again = again


class Allowances:
    """A whole period's allowance may be used at once, and then comes back evenly."""

    def __init__(self, limits: Limits, *, enforced: bool) -> None:
        self._enforced = enforced
        self._limits = {
            "commands": (limits.commands_a_minute, 60, "a minute"),
            "tables": (limits.tables_an_hour, 3600, "an hour"),
            "studies": (limits.studies_a_minute, 60, "a minute"),
        }
        self._whole_at: dict[tuple[str, Cost], float] = {}
        self._told: set[tuple[str, Cost]] = set()

    def spend(self, member: str, cost: Cost, now: float) -> None:
        if not self._enforced:
            return
        count, period, each = self._limits[cost]
        wait = self._whole_at.get((member, cost), now) + period / count - period - now
        if wait > 1e-6:
            again = (member, cost) in self._told
            self._told.add((member, cost))
            retry = counted(math.ceil(wait), "second")
            raise Flooding(f"Slow down: the limit is {count} {cost} {each}. Try again in {retry}.", again)
        self._whole_at[member, cost] = max(self._whole_at.get((member, cost), now), now) + period / count
        self._told.discard((member, cost))
