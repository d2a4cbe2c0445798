"""Links to members, rooms and messages, in each form that clients copy them."""

import re
from urllib.parse import quote, unquote

_SIGILS = {"u": "@", "r": "#", "roomid": "!", "e": "$"}


def to(*ids: str, via: str = "") -> str:
    """`via` is a user whose homeserver is in the room: a room's id alone does not say where to find it."""
    query = f"?via={quote(via.partition(':')[2])}" if via else ""
    return "https://matrix.to/#/" + "/".join(quote(id, safe="@:!$") for id in ids) + query


def read(link: str) -> list[str]:
    """The ids that a link names: a user's, a room's, or a room's and an event's. An id stands for itself."""
    link = link.partition("?via=")[0]
    if link.startswith("matrix:"):
        parts = link.removeprefix("matrix:").partition("?")[0].split("/")
        pairs = zip(parts[::2], parts[1::2], strict=False)
        return [_SIGILS[kind] + unquote(id) for kind, id in pairs if kind in _SIGILS]
    if found := re.match(r"https?://[^#]*#/(?:room/|user/)?([^?]*)", link):
        return [id for id in map(unquote, found[1].split("/")) if id[:1] in _SIGILS.values()]
    return [link] if link[:1] in _SIGILS.values() else []
