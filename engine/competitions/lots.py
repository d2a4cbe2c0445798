"""A draw by lot that anyone can recompute: a committed server seed, and a nonce from the entrants' seeds."""

import hashlib
import hmac
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Draw:
    """Entrants are numbered from 1, in the order in which they entered."""

    server_seed: str
    seeds: tuple[str, ...]  # the entrants' own, as they were when the draw was made

    @property
    def nonce(self) -> str:
        return hashlib.sha256("|".join(self.seeds).encode()).hexdigest()

    @property
    def places(self) -> list[int]:
        """Each entrant's place, from 0. The lowest ticket comes first.

        >>> sorted(Draw("seed", ("a", "b", "c")).places)
        [0, 1, 2]
        """
        key, nonce = self.server_seed.encode(), self.nonce
        tickets = [hmac.digest(key, f"{nonce}:{n}".encode(), "sha256") for n in range(1, len(self.seeds) + 1)]
        return [sorted(tickets).index(ticket) for ticket in tickets]

    @property
    def shell_line(self) -> str:
        """A POSIX shell line that prints the entrants' numbers as drawn, with none of this program's code."""
        return (
            f"for n in $(seq {len(self.seeds)}); do echo $(printf %s {self.nonce}:$n"
            f" | openssl dgst -sha256 -hmac {self.server_seed} -r | cut -c-64) $n; done"
            " | LC_ALL=C sort | cut -c66- | xargs"
        )
