"""What keeps the bot from speaking in a club's room, and how a moderator mends it. Blank means nothing."""

from bot.services.matrix.client.rooms import Room
from bot.services.matrix.places import Places


def obstacle(places: Places, club: str) -> str:
    me, room = places.account.user, places.joined(club)
    if room is None:
        return f"The bot is not in {places.addresses[club]}. Invite {me} to it."
    if room.successor:
        return f"The club's room has been replaced by {room.successor}. Invite {me} to that one."
    return lacking_power(room, me, room.speech)


def lacking_power(room: Room, me: str, action: str) -> str:
    if room.may(me, action):
        return ""
    level = room.needed(action)
    return f"The bot needs power level {level} for {action} in {room.address}. In Element: /op {me} {level}"
