"""Matrix's own sanctions, for a moderator who could have used them. A timeout is a mute by power level."""

import asyncio

from bot.chat.requests import Member
from bot.chat.service import Sanction
from bot.services.matrix.client.events import part
from bot.services.matrix.client.homeserver import Denied, Json, Trouble, path
from bot.services.matrix.client.rooms import Room
from bot.services.matrix.places import Mute, Places
from engine.refusal import Refusal

LEVELS = "m.room.power_levels"
NEEDS = {"delete": "redact", "timeout": LEVELS, "kick": "kick", "ban": "ban"}
_SPEECH = ("m.room.message", "m.room.encrypted", "m.reaction")


class Sanctions:
    def __init__(self, places: Places) -> None:
        self._places, self._account = places, places.account
        self._levels = asyncio.Lock()  # they are one event, which is read, changed and written back

    async def impose(self, club: str, moderator: Member, sanction: Sanction) -> None:
        account, kind = self._account, sanction.kind
        where, _, event = sanction.message.partition(" ")
        reason = f"By {moderator.id}" + f": {sanction.reason}" * bool(sanction.reason)
        try:
            room = self._places.room(club)
            _check(room, moderator.id, sanction, "You")
            _check(account.rooms[where] if kind == "delete" else room, account.user, sanction, "I")
            if kind == "delete":
                await account.redact(where, event, reason)
            elif kind == "timeout":
                await self._mute(club, sanction.member, self._account.time.now() + 60 * sanction.minutes)
            else:
                await account.remove(room.id, kind, sanction.member, reason)
        except Trouble as trouble:
            raise Refusal(f"The homeserver did not carry that out: {trouble}.") from None

    async def lift_mutes(self) -> None:
        """Those whose time is up. A level that a moderator has changed since is left as it is."""
        for club, user in list(self._places.mutes):
            async with self._levels:
                until, muted, before = self._places.mutes[club, user]
                room = self._places.joined(club)
                if until > self._account.time.now() or not (room and room.may(self._account.user, LEVELS)):
                    continue
                levels = await self._read(room.id)
                if part(levels, "users").get(user) == muted:
                    await self._write(room.id, levels, user, before)
                await self._places.mutes.remove((club, user))

    async def _mute(self, club: str, user: str, until: float) -> None:
        room = self._places.room(club)
        key, muted = (club, user), min(map(room.needed, _SPEECH)) - 1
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
        await self._account.rate_limit.send(
            lambda: self._account.server.put(where, levels | {"users": users})
        )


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
