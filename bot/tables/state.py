"""All that is stored of an open table: the engine's state, and what the chat adds to it."""

from dataclasses import dataclass, field, replace
from random import Random
from typing import Literal

from pydantic import TypeAdapter

from bot.chat.message import Line
from bot.wording.facts import TableFacts
from engine.dice import Seal
from engine.table import Table

_ID_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that can be mistaken for another


@dataclass(frozen=True, slots=True)
class TableState(TableFacts):
    channel: str = ""
    opened: dict[str, float] = field(default_factory=dict)  # when this turn and each open decision came to be
    # While a practice bot thinks, its table is not shown, so that a move and its answer are one message.
    shown: bool = True
    untold: tuple[Line, ...] = ()
    untold_moves: int = 0
    format: Literal[1] = 1

    def at(self, table: Table) -> "TableState":
        return replace(self, table=table)

    def named(self, player: str, name: str) -> "TableState":
        return replace(self, names=self.names | {player: name})

    def dump(self) -> str:
        return _SNAPSHOT.dump_json(self).decode()

    @staticmethod
    def load(snapshot: str) -> "TableState":
        return _SNAPSHOT.validate_json(snapshot)


_SNAPSHOT = TypeAdapter(TableState)


def new_seal(random: Random) -> Seal:
    return Seal("".join(random.choice(_ID_LETTERS) for _ in range(6)), random.randbytes(32).hex())
