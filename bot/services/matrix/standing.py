"""Telling a club of a ban, a kick, a mute, a leaving or a return in its room, whoever made it."""

from bot.services.matrix.client.events import Event, part
from bot.services.matrix.places import Places


async def notice(places: Places, event: Event) -> None:
    club = places.club_in(event.room)
    # Leaving a room that has been replaced is not leaving the club.
    if club is None or event.room != places.latest(club) or places.room(club).successor:
        return
    if event.change:
        await _membership(places, club, *event.change)
    elif event.type == "m.room.power_levels":
        before, after = part(event.source, "unsigned", "prev_content", "users"), part(event.content, "users")
        for user in before.keys() | after.keys():
            if before.get(user) != after.get(user) and places.room(club).has_joined(user):
                await _presence(places, club, user)


async def _presence(places: Places, club: str, user: str) -> None:
    """A mute that the bot did not make lasts until somebody lifts it."""
    if places.room(club).may_speak(user):
        await places.clubs.standing(club, user, "active")
    else:
        mute = places.mutes.get((club, user))
        await places.clubs.standing(club, user, "timed out", mute.until if mute else None)


async def _membership(places: Places, club: str, user: str, before: str, after: str) -> None:
    is_here = places.room(club).has_joined(user)
    if user == places.account.user or (after != "join" and is_here):
        return  # they are back already, and hearing of it again after a crash must not unseat them
    if after == "ban":
        await places.clubs.standing(club, user, "banned")
    elif before == "join":
        await places.clubs.standing(club, user, "left")
    elif after == "join" and is_here:
        await _presence(places, club, user)
    elif before == "ban":
        await places.clubs.standing(club, user, "active")
