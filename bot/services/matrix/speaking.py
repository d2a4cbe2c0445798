"""Showing one message in one room: as few events as its words and files allow."""

from collections.abc import Sequence

from bot.chat.message import Line, line, strong
from bot.chat.posts import Post
from bot.services.matrix import choices, files, links, markup
from bot.services.matrix.homeserver import Denied, Json
from bot.services.matrix.places import Places

_TOO_LARGE = 413


def relation(thread: str, reply: str = "") -> Json:
    if not thread:
        return {"m.in_reply_to": {"event_id": reply}} if reply else {}
    return {
        "rel_type": "m.thread",
        "event_id": thread,
        "is_falling_back": not reply,
        "m.in_reply_to": {"event_id": reply or thread},
    }


def texts(places: Places, post: Post, room: str, after: Sequence[Line] = ()) -> list[Json]:
    """The post's words, as the contents of one event or more."""

    def table_link(number: int) -> str:
        root = places.thread(post.club, number)
        return root and links.to(post.club, root, via=places.account.user)

    # A room that serves several clubs has to be told which one is speaking.
    club = places.account.rooms[post.club].address if len(places.clubs_of(room)) > 1 else ""
    heading = [line(strong(club))] if club else []
    hints = choices.hints(post.message, club if post.message.secret or post.to == "moderators" else "")
    contents = markup.contents(
        [*heading, *post.message.lines, *post.message.prompt, *hints, *after], table_link
    )
    # A notice notifies nobody, not even those whom it mentions.
    loud = post.to in ("team", "moderators") or post.message.secret
    return [{"msgtype": "m.text" if loud or c["m.mentions"] else "m.notice"} | c for c in contents]


async def show(places: Places, post: Post, room: str, relates: Json, after: Sequence[Line] = ()) -> str:
    """Returns the id of the first event."""
    account, message = places.account, post.message
    attached = []
    for file in message.files:
        try:
            attached.append(await files.attach(account, room, file))
        except Denied as denied:  # the words still go out
            why = "is too large for" if denied.status == _TOO_LARGE else "was refused by"
            after = [*after, line(f"{file.name} {why} this homeserver.")]
    events = texts(places, post, room, after)
    # Some clients hide captions, so only words that their picture repeats are made one.
    if (
        attached
        and events
        and message.picture
        and (post.kind == "turn" or post.to == "team" or message.prompt)
    ):
        events[-1] |= {key: value for key, value in attached.pop(0).items() if key not in events[-1]}
        events[-1]["msgtype"] = "m.image"
    events += attached

    extra: Json = {"m.relates_to": relates} if relates else {}
    if reactions := choices.reactions(message):
        extra[choices.FIELD] = reactions
    ids = [
        await account.send(room, content | extra, f"{post.key}.{n}" if n else post.key)
        for n, content in enumerate(events)
    ]
    return ids[0] if ids else ""
