"""The contract that a chat service fulfils. It holds no rule of the game or of the club."""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import TYPE_CHECKING, ClassVar

from bot.chat import Member, Post, Quoted, Receipt, Sanction
from engine.refusal import Refusal

if TYPE_CHECKING:
    from bot.desk import Desk


class Undeliverable(Exception):
    """This post can never arrive, so it is given up. After any other error it is tried again."""


@dataclass(frozen=True, slots=True)
class Finding:
    """One line of `chouette doctor`."""

    what: str
    fault: bool = False
    warning: bool = False


@dataclass(frozen=True, slots=True)
class Shards:
    ids: tuple[int, ...] = (0,)
    count: int = 1


class Service(ABC):
    name: ClassVar[str]  # stored with each club
    remote: ClassVar[bool] = True  # a real chat: pictures are drawn, floods slowed and practice bots paced

    @abstractmethod
    async def run(self, desk: "Desk") -> None:
        """Hands requests to the desk until it is cancelled, or has no more.

        It calls `desk.connected()` once it has caught up, at first and after each break: until the first
        call nothing is delivered and no clock runs. A Refusal stops the program with that message.
        """

    @abstractmethod
    async def deliver(self, post: Post, deadline: float | None) -> Receipt:
        """Shows a post. One table's posts come one at a time, in order. `deadline` is its first clock's."""

    @property
    def shards(self) -> Shards:
        """The share of the service's clubs that this process serves. No second process may take it too."""
        return Shards()

    async def examine(self, desk: "Desk") -> list[Finding]:
        """For `chouette doctor`, in place of `run`. It must not disturb a bot that is running."""
        return []

    def owns(self, club: str) -> bool:
        """Whether this process serves the club."""
        return True

    async def listening(self) -> bool:
        """Whether a command sent just now would have reached the desk. If not, no clock runs out."""
        return True

    def check_lobby(self, club: str, channel: str) -> None:  # noqa: B027
        """Refuses a channel in which no table could be played, and says what to change."""

    async def channel(self, club: str, text: str, *, private: bool) -> str:
        """The id of a channel that a moderator named, if it is fit for tables or, `private`, reports."""
        raise Refusal("There are no channels to choose from here.")

    def role(self, text: str) -> str:
        """The id of a role or power level that a moderator named."""
        return text

    async def fetch(self, club: str, link: str, reader: Member) -> Quoted:
        """The club's message at `link`, if `reader` can see it."""
        raise Refusal("There are no links to messages here.")

    async def sanction(self, club: str, moderator: Member, sanction: Sanction) -> None:
        """Carries it out, or refuses if that moderator could not have done so without the bot."""
        raise Refusal(f"There is no way to {sanction.kind} here.")
