"""The Matrix service: its parts put together, started and stopped."""

import asyncio
import contextlib
import logging
import re
from functools import partial

from bot.chat.clubs import Clubs
from bot.chat.message import one_line
from bot.chat.posts import Post, Receipt
from bot.chat.requests import Member, Quoted
from bot.chat.service import Finding, Sanction, Service
from bot.config import Config
from bot.runtime.tasks import Tasks
from bot.runtime.world import World
from bot.services.matrix import doctor, links, quoting, signing
from bot.services.matrix.account import Account
from bot.services.matrix.chores import Chores, repeat
from bot.services.matrix.homeserver import Denied, Limited, Trouble, Unreachable
from bot.services.matrix.listening import Listener
from bot.services.matrix.pace import is_exempt
from bot.services.matrix.places import Places
from bot.services.matrix.posting import Posting
from bot.services.matrix.sanctions import Sanctions
from bot.services.matrix.teams import Teams
from engine.refusal import Refusal

log = logging.getLogger(__name__)


class MatrixService(Service):
    name = "matrix"

    def __init__(self, config: Config, world: World) -> None:
        assert config.matrix
        self._account = Account(config.matrix, config.keys_folder, world)

    async def run(self, clubs: Clubs) -> None:
        account, tasks = self._account, Tasks()
        self._places = places = Places(account, clubs)
        teams, chores = Teams(places, tasks), Chores(places)
        self._posting, self._sanctions = Posting(places, teams), Sanctions(places)
        self._listener = listener = Listener(places, self._posting, self._sanctions, tasks)
        news = asyncio.Event()

        async def next_sync() -> None:
            await news.wait()
            news.clear()

        async def after_sync() -> None:
            await account.encryption.keep_up()
            await chores.accept_invites()

        try:
            await self._connect(chores)
            teams.resume()
            tasks.start(repeat(after_sync, next_sync, account.retry))
            for chore, seconds in (
                (listener.store_cursor, 2),
                (chores.edit_cards, 1),
                (self._sanctions.lift_mutes, 1),
                (chores.leave_unused_rooms, 600),
            ):
                tasks.start(repeat(chore, partial(account.time.sleep, seconds), account.retry))
            await listener.run(news.set)
        finally:
            await tasks.stop()
            await account.server.close()

    async def deliver(self, post: Post, seconds_left: float | None) -> Receipt:
        return await self._posting.deliver(post, seconds_left)

    async def examine(self, clubs: Clubs) -> list[Finding]:
        try:
            return await doctor.examine(Places(self._account, clubs))
        finally:
            await self._account.server.close()

    async def listening(self) -> bool:
        return await self._listener.is_listening()

    async def channel(self, club: str, text: str, *, private: bool) -> str:
        if not private:
            raise Refusal("On Matrix each table is a thread in the club's own room.")
        account, (address, *_) = self._account, links.read(text) or [""]
        if address[:1] not in ("#", "!"):
            raise Refusal("Name the room by its address, such as #mods:example.org, or by its id.")
        try:
            room = await account.resolve(address)
            if room in account.rooms.invites:
                await account.join(room)
                await account.rooms.until(lambda: room in account.rooms.joined)
        except Trouble as trouble:
            raise Refusal(f"I could not join that room: {trouble}.") from None
        if room not in account.rooms.joined:
            raise Refusal("Invite me to that room first.")
        if why := self._places.unfit(club, room):
            raise Refusal(f"That room will not do, because {why}.")
        return room

    def role(self, text: str) -> str:
        if not re.fullmatch(r"-?[0-9]{1,9}", text):
            raise Refusal(f"On Matrix a tier goes by a power level, such as 50, not “{one_line(text, 30)}”.")
        return str(int(text))

    async def fetch(self, club: str, link: str, reader: Member) -> Quoted:
        try:
            return await quoting.at_link(self._places, club, link, reader.id)
        except Trouble:
            raise Refusal("The homeserver did not hand that message over. Try again shortly.") from None

    async def sanction(self, club: str, moderator: Member, sanction: Sanction) -> None:
        await self._sanctions.impose(club, moderator, sanction)

    async def _connect(self, chores: Chores) -> None:
        """Waits for a homeserver that is away. What only the operator can mend is a Refusal."""
        account, cursor, timeline = self._account, self._places.cursor, self._listener.timeline
        waits = account.retry.waits()
        while True:
            try:
                await account.encryption.open(await account.log_in(), account.folder)
                await self._places.resolve()
                await timeline.start(cursor.get("sync"))
                await cursor.put("sync", timeline.cursor)
                await self._publish_keys()
                account.pace.lifted = await is_exempt(account.server)
                return await chores.join_own_rooms()
            except Unreachable as trouble:
                log.warning("%s will be tried again: %s", account.config.homeserver, trouble)
                await asyncio.sleep(trouble.seconds if isinstance(trouble, Limited) else next(waits))
            except Denied as denied:
                raise Refusal(f"The homeserver refuses the bot: {denied}. Try `chouette doctor`.") from None

    async def _publish_keys(self) -> None:
        account, encryption = self._account, self._account.encryption
        if encryption.fault:
            why = f"The bot cannot encrypt: {encryption.fault}. Use matrix.password, or a fresh access token."
            if any(
                room.encrypted for id, room in account.rooms.joined.items() if id in self._places.club_rooms
            ):
                raise Refusal(why)
            log.warning(why)
            return
        await encryption.keep_up()
        with contextlib.suppress(Denied):  # it works unsigned, and the doctor says how to sign it
            await signing.cross_sign(
                account.server, account.config, account.folder, await encryption.published()
            )
