"""A draw by lot that anyone can recompute, from a committed seed and a nonce, as the dice are."""

import hmac
import shlex


def ticket(seed: str, nonce: str, entrant: int) -> str:
    """Entrants are numbered from 1, in the order in which they entered."""
    return hmac.digest(seed.encode(), f"{nonce}:{entrant}".encode(), "sha256").hex()


def places(seed: str, nonce: str, entrants: int) -> list[int]:
    """Each entrant's place in the draw, from 0. The lowest ticket comes first.

    >>> sorted(places("seed", "nonce", 3))
    [0, 1, 2]
    """
    tickets = [ticket(seed, nonce, entrant) for entrant in range(1, entrants + 1)]
    return [sorted(tickets).index(each) for each in tickets]


def shell_line(seed: str, nonce: str, entrants: int) -> str:
    """A POSIX shell line that prints the entrants' numbers as drawn, with none of this program's code."""
    return (
        f"for n in $(seq {entrants}); do echo $(printf %s {shlex.quote(nonce)}:$n"
        f" | openssl dgst -sha256 -hmac {shlex.quote(seed)} -r | cut -c-64) $n; done"
        " | LC_ALL=C sort | cut -c66- | xargs"
    )
