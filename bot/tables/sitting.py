"""All that is stored of an open table: the engine's state, and what the chat adds to it."""

import secrets
from dataclasses import dataclass, field, replace
from typing import Literal

from pydantic import TypeAdapter

from bot.message import Line
from engine.dice import Seal
from engine.table import Table

_ID_LETTERS = "23456789ABCDEFGHJKMNPQRSTUVWXYZ"  # none that can be mistaken for another


@dataclass(frozen=True, slots=True)
class Sitting:
    number: int
    table: Table
    title: str = ""
    channel: str = ""
    names: dict[str, str] = field(default_factory=dict)  # of all who have sat here
    commitment_links: dict[str, str] = field(default_factory=dict)  # by game, until it has ended
    nonce_link: str = ""
    opened: dict[str, float] = field(default_factory=dict)  # when this turn and each open decision came to be
    # While a practice bot thinks, its table is not shown, so that a move and its answer are one message.
    shown: bool = True
    untold: tuple[Line, ...] = ()
    untold_moves: int = 0
    format: Literal[1] = 1

    def name(self, player: str) -> str:
        return self.names.get(player, player)

    def at(self, table: Table) -> "Sitting":
        return replace(self, table=table)

    def named(self, player: str, name: str) -> "Sitting":
        return replace(self, names=self.names | {player: name})

    def dump(self) -> str:
        return _SNAPSHOT.dump_json(self).decode()

    @staticmethod
    def load(snapshot: str) -> "Sitting":
        return _SNAPSHOT.validate_json(snapshot)


_SNAPSHOT = TypeAdapter(Sitting)


def new_seal() -> Seal:
    return Seal("".join(secrets.choice(_ID_LETTERS) for _ in range(6)), secrets.token_hex(32))
