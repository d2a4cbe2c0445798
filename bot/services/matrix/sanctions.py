"""Matrix's own sanctions, for a moderator who could have used them. A timeout is a mute by power level."""

import asyncio
import logging
import uuid

from bot.chat.requests import Member
from bot.chat.service import Sanction
from bot.services.matrix.events import Event, part
from bot.services.matrix.homeserver import Denied, Json, Trouble, path
from bot.services.matrix.places import Mute, Places
from bot.services.matrix.rooms import Room
from engine.refusal import Refusal

log = logging.getLogger(__name__)

LEVELS = "m.room.power_levels"
NEEDS = {"delete": "redact", "timeout": LEVELS, "kick": "kick", "ban": "ban"}
_SPEECH = ("m.room.message", "m.room.encrypted", "m.reaction")


class Sanctions:
    def __init__(self, places: Places) -> None:
        self._places, self._account, self._clubs = places, places.account, places.clubs
        self._levels = asyncio.Lock()  # they are one event, which is read, changed and written back

    async def impose(self, club: str, moderator: Member, sanction: Sanction) -> None:
        account, kind = self._account, sanction.kind
        where, _, event = sanction.message.partition(" ")
        reason = f"By {moderator.id}" + f": {sanction.reason}" * bool(sanction.reason)
        try:
            room = account.rooms[club]
            _check(room, moderator.id, sanction, "You")
            _check(account.rooms[where] if kind == "delete" else room, account.user, sanction, "I")
            if kind == "delete":
                await account.redact(where, event, reason, uuid.uuid4().hex)
            elif kind == "timeout":
                await self._mute(room, sanction.member, self._account.time.now() + 60 * sanction.minutes)
            else:
                await account.remove(club, kind, sanction.member, reason)
        except Trouble as trouble:
            raise Refusal(f"The homeserver did not carry that out: {trouble}.") from None

    async def lift_mutes(self) -> None:
        """Those whose time is up. A level that a moderator has changed since is left as it is."""
        for club, user in list(self._places.mutes):
            async with self._levels:
                until, muted, before = self._places.mutes[club, user]
                room = self._account.rooms.joined.get(club)
                if until > self._account.time.now() or not (room and room.may(self._account.user, LEVELS)):
                    continue
                levels = await self._read(club)
                if part(levels, "users").get(user) == muted:
                    await self._write(club, levels, user, before)
                await self._places.mutes.remove((club, user))

    async def notice(self, event: Event) -> None:
        """Tells the club of a ban, a kick, a mute, a leaving or a return, whoever made it."""
        if event.change:
            await self._notice_membership(event.room, *event.change)
        elif event.type == LEVELS:
            await self._notice_mutes(self._account.rooms[event.room], event)

    async def _notice_mutes(self, room: Room, event: Event) -> None:
        before, after = part(event.source, "unsigned", "prev_content", "users"), part(event.content, "users")
        for user in before.keys() | after.keys():
            if before.get(user) != after.get(user) and room.has_joined(user):
                await self._notice_presence(room, user)

    async def _notice_presence(self, room: Room, user: str) -> None:
        """A mute that the bot did not make lasts until somebody lifts it."""
        if room.may_speak(user):
            await self._clubs.standing(room.id, user, "active")
        else:
            mute = self._places.mutes.get((room.id, user))
            await self._clubs.standing(room.id, user, "timed out", mute.until if mute else None)

    async def _notice_membership(self, club: str, user: str, before: str, after: str) -> None:
        room = self._account.rooms[club]
        if user == self._account.user or (after != "join" and room.has_joined(user)):
            return  # they are back already, and hearing of it again after a crash must not unseat them
        if after == "ban":
            await self._clubs.standing(club, user, "banned")
        elif before == "join":
            await self._clubs.standing(club, user, "left")
        elif after == "join" and room.has_joined(user):
            await self._notice_presence(room, user)
        elif before == "ban":
            await self._clubs.standing(club, user, "active")

    async def _mute(self, room: Room, user: str, until: float) -> None:
        key, muted = (room.id, user), min(map(room.needed, _SPEECH)) - 1
        async with self._levels:
            levels, earlier = await self._read(room.id), self._places.mutes.get(key)
            before = earlier.level_before if earlier else part(levels, "users").get(user)
            # Noted first, so that no crash leaves a member muted for good.
            await self._places.mutes.put(key, Mute(until, muted, before))
            try:
                await self._write(room.id, levels, user, muted)
            except Denied:
                await (self._places.mutes.put(key, earlier) if earlier else self._places.mutes.remove(key))
                raise

    async def _read(self, room: str) -> Json:
        return await self._account.server.get(path("rooms", room, "state", LEVELS))

    async def _write(self, room: str, levels: Json, user: str, level: int | None) -> None:
        users = {id: its for id, its in (part(levels, "users") | {user: level}).items() if its is not None}
        where = path("rooms", room, "state", LEVELS)
        await self._account.pace.send(lambda: self._account.server.put(where, levels | {"users": users}))


def _check(room: Room, actor: str, sanction: Sanction, who: str) -> None:
    action = NEEDS[sanction.kind]
    if not room.may(actor, action):
        what = {"delete": "delete others' messages", "timeout": "mute, which changes power levels"}
        raise Refusal(
            f"{who} would need power level {room.needed(action)} in the club's room"
            f" to {what.get(sanction.kind, sanction.kind)}."
        )
    if sanction.kind != "delete" and room.power(actor) <= room.power(sanction.member):
        raise Refusal(f"{who} would need a higher power level than that member has.")
