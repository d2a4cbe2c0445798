"""One team member's cube against the box, from the centre to its settlement."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.position import MAX_CUBE
from engine.refusal import Refusal

Side = Literal[0, 1]
BOX: Side = 0
TEAM: Side = 1


def other(side: Side) -> Side:
    return TEAM if side == BOX else BOX


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that the other side must answer."""

    by: Side
    kind: Literal["double", "beaver", "resignation"]
    multiple: int = 1  # of a resignation


@dataclass(frozen=True, slots=True)
class Cube:
    member: str
    value: int = 1
    owner: Side | None = None
    offer: Offer | None = None
    points: int | None = None  # the member's, once it is settled

    @property
    def live(self) -> bool:
        return self.points is None

    @property
    def may_beaver(self) -> bool:
        return self.offer is not None and self.offer.kind == "double" and self.value * 4 <= MAX_CUBE

    def lost(self, by: Side, multiple: int = 1) -> "Cube":
        """Settled at its value before any double on offer."""
        points = self.value * multiple
        return replace(self, offer=None, points=points if by == BOX else -points)

    def answered(self, answer: str) -> "Cube":
        """The cube after the side that owes an answer has given this one."""
        assert self.offer is not None
        offerer, answerer = self.offer.by, other(self.offer.by)
        match self.offer.kind, answer:
            case "double", "take":
                return replace(self, value=self.value * 2, owner=answerer, offer=None)
            case "beaver", "take":
                return replace(self, value=self.value * 2, offer=None)
            case "double" | "beaver", "drop":
                return self.lost(answerer)
            case "double", "beaver" if self.may_beaver:
                return replace(self, value=self.value * 2, owner=answerer, offer=Offer(answerer, "beaver"))
            case "double", "beaver":
                raise Refusal(f"A beaver would turn the cube past {MAX_CUBE}. Take or drop.")
            case "resignation", "accept":
                return self.lost(offerer, self.offer.multiple)
            case "resignation", "decline":
                return replace(self, offer=None)
            case "resignation", _:
                raise Refusal("That is a resignation, not a double. Accept or decline it.")
            case kind, _:
                raise Refusal(f"That is a {kind}. Take or drop it.")
