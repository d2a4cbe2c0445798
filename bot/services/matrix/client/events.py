"""A room's event. Its content is whatever a member's client chose to send, so it is read with care."""

from dataclasses import dataclass
from typing import Any

from bot.services.matrix.client.homeserver import Json


def part(content: Any, *keys: str) -> Json:
    """The object at that path, or an empty one."""
    for key in keys:
        content = content.get(key) if isinstance(content, dict) else None
    return content if isinstance(content, dict) else {}


def text(content: Json, key: str) -> str:
    """The string there, or an empty one. JSON can hold halves of characters, and a database cannot."""
    value = content.get(key)
    return value.encode(errors="replace").decode() if isinstance(value, str) else ""


@dataclass(frozen=True, slots=True)
class Event:
    room: str
    id: str
    sender: str
    type: str
    content: Json
    sent_at: float  # by our own clock
    source: Json  # as the homeserver gave it

    @staticmethod
    def of(room: str, source: Json, now: float) -> "Event":
        """An event's age is measured on one clock, so it is right however wrong the homeserver's is."""
        age = part(source, "unsigned").get("age")
        sent_at = now - max(age, 0) / 1000 if isinstance(age, int) else source["origin_server_ts"] / 1000
        content = part(source, "content")
        return Event(room, source["event_id"], source["sender"], source["type"], content, sent_at, source)

    @property
    def relation(self) -> Json:
        return part(self.content, "m.relates_to")

    def related(self, how: str) -> str:
        return text(self.relation, "event_id") if self.relation.get("rel_type") == how else ""

    @property
    def replied_to(self) -> str:
        """Not the reply that a message in a thread pretends to be, for clients that know no threads."""
        pretends = self.related("m.thread") and self.relation.get("is_falling_back")
        return "" if pretends else text(part(self.relation, "m.in_reply_to"), "event_id")

    @property
    def body(self) -> str:
        """Without the quotation that older clients put before a reply."""
        lines = text(self.content, "body").split("\n")
        while "m.in_reply_to" in self.relation and lines and lines[0].startswith(">"):
            del lines[0]
        return "\n".join(lines).strip()

    @property
    def change(self) -> tuple[str, str, str] | None:
        """Whose membership this changed, from what and to what."""
        if self.type != "m.room.member" or "state_key" not in self.source:
            return None
        before = text(part(self.source, "unsigned", "prev_content"), "membership")
        after = text(self.content, "membership")
        return (self.source["state_key"], before, after) if before != after else None
