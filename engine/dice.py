"""Dice that anyone can recompute: a committed server seed, the players' seeds and an outside nonce."""

import hashlib
import hmac
import itertools
import re
import shlex
from collections.abc import Iterator
from dataclasses import dataclass, field

from engine.refusal import Refusal

_FAIR_BYTES = 252  # the largest multiple of six that a byte holds; the rest would favour low faces


@dataclass(frozen=True, slots=True)
class Seal:
    """A game's id and its secret server seed, made before anybody else's seed is fixed."""

    game: str
    server_seed: str = field(repr=False)

    @property
    def commitment(self) -> str:
        return commitment(self.server_seed)


@dataclass(frozen=True, slots=True)
class PlayerSeed:
    member: str
    seed: str


@dataclass(frozen=True, slots=True)
class Seeds:
    """All that one game's dice follow from."""

    seal: Seal
    players: tuple[PlayerSeed, ...]
    nonce: str

    @property
    def client_seed(self) -> str:
        return "|".join([*(player.seed for player in self.players), self.nonce])

    def roll(self, n: int, count: int = 2) -> tuple[int, ...]:
        """The dice of roll number `n`."""
        fair = (byte for byte in self._bytes(n) if byte < _FAIR_BYTES)
        return tuple(byte % 6 + 1 for byte in itertools.islice(fair, count))

    def _bytes(self, n: int) -> Iterator[int]:
        for k in itertools.count():
            message = f"{self.client_seed}:{n}" + (f":{k}" if k else "")
            yield from hmac.digest(self.seal.server_seed.encode(), message.encode(), "sha256")


def commitment(server_seed: str) -> str:
    return hashlib.sha256(server_seed.encode()).hexdigest()


def player_seed(text: str) -> str:
    """A seed as a member typed it, made safe to join with `|`.

    >>> player_seed(" north wind ")
    'north-wind'
    """
    seed = "-".join(text.split())
    if not re.fullmatch(r"[A-Za-z0-9._-]{1,64}", seed):
        raise Refusal("A seed is 1 to 64 characters: letters a to z, digits, dots, underscores and dashes.")
    return seed


def shell_line(server_seed: str, client_seed: str, n: int, count: int = 2) -> str:
    """A POSIX shell line that prints the dice of roll `n` with none of this program's code."""
    return (
        f"printf %s {shlex.quote(f'{client_seed}:{n}')}"
        f" | openssl dgst -sha256 -hmac {shlex.quote(server_seed)} -binary | od -An -v -tu1 | xargs -n1"
        f" | awk '$1<{_FAIR_BYTES} && n++<{count} {{print $1%6+1}}' | xargs"
    )
