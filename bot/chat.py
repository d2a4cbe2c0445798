"""What passes between a chat service and its clubs: requests in, posts out.

Clubs, members and channels go by the service's own ids.
"""

import uuid
from collections.abc import Awaitable, Callable
from dataclasses import dataclass, field
from typing import Literal

from bot.message import Message
from bot.tables.view import TableView

DEFAULT_TIER = "Pawn"


@dataclass(frozen=True, slots=True)
class Member:
    id: str
    name: str
    moderator: bool = False  # in this club, by the service's own permissions, at this moment
    tier: str = DEFAULT_TIER


@dataclass(frozen=True, slots=True)
class Quoted:
    """A chat message as it was when somebody pointed at it."""

    id: str  # all that the service needs to find it again
    link: str
    author: Member
    text: str
    sent_at: float


@dataclass(frozen=True, slots=True)
class Upload:
    """A member's file, which is not downloaded until its size has been checked."""

    name: str
    size: int
    read: Callable[[], Awaitable[bytes]]


@dataclass(frozen=True, slots=True, kw_only=True)
class Request:
    club: str
    member: Member
    command: str  # a name or a short form, without the prefix
    typed: str = ""  # what followed it, from a service where commands are text
    args: dict[str, str] = field(default_factory=dict)  # from a slash command or a choice
    decision: str = ""  # a choice's
    sent_at: float | None = None  # by our own clock, if it was not just now
    table: int | None = None  # the table in view
    channel: str = ""  # where a table that it opens belongs
    overheard: bool = False  # the whole club saw it being typed
    upload: Upload | None = None
    quoted: Quoted | None = None
    # A service that may hand a request over twice gives it an id. It is then carried out once, however long
    # the database is away, and its reply comes as a post to `reply_to`, which only the service reads.
    id: str = ""
    reply_to: str = ""


@dataclass(frozen=True, slots=True)
class Reply:
    ok: bool
    message: Message | None = None
    public: bool = False  # meant for all to see; otherwise only the asker needs it


Kind = Literal[
    "card",  # to the lobby: the first makes the table's place, and each later one replaces it
    "proof",  # to the table: a commitment or a game's seeds, as one message that is never edited
    "turn",  # to the table: what happened and who is to act; the newest makes older choices stale
    "gather",  # to the team: before it is shown, exactly `table.team` can read the team's chat
    "disband",  # to the team: its game is over
    "note",  # anything else
]


@dataclass(frozen=True, slots=True, kw_only=True)
class Post:
    """Something owed to the chat. It is stored before it is shown, and holds no live seed."""

    club: str
    to: Literal["lobby", "table", "team", "moderators", "asker"]
    kind: Kind = "note"
    message: Message
    table: TableView | None = None  # as it was just then
    reply_to: str = ""  # the request's, for the asker
    commits: str = ""  # the game whose commitment a proof holds
    lineup: int = 0  # the lineup whose nonce is a proof's id
    key: str = field(default_factory=lambda: uuid.uuid4().hex)  # makes sending safe to repeat


@dataclass(frozen=True, slots=True)
class Receipt:
    id: str  # the service's for the message
    link: str = ""


@dataclass(frozen=True, slots=True)
class Sanction:
    """What a moderator asks the service to do about a reported message."""

    kind: Literal["delete", "timeout", "kick", "ban"]
    member: str
    message: str  # a `Quoted.id`
    reason: str
    minutes: int = 0  # of a timeout
