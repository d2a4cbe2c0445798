"""End-to-end encryption, by nio's Olm machine. A room's key is changed whenever its readers change."""

import asyncio
import contextlib
import logging
import math
import time
import uuid
from collections import defaultdict
from dataclasses import replace
from pathlib import Path

import nio

from bot.services.matrix.events import Event, part
from bot.services.matrix.homeserver import Homeserver, Json, Trouble, Unreachable, path
from bot.services.matrix.rooms import Room

log = logging.getLogger(__name__)

SEALED = "m.room.encrypted"
_DEVICES_TRUSTED = 3600  # seconds; changes come in syncs, but not those of a server that was away


class Encryption:
    def __init__(self, server: Homeserver) -> None:
        self.fault = ""  # why this device cannot take part, if it cannot
        self._server, self._client = server, server.client
        self._asked_at: dict[str, float] = {}  # for each user's devices
        self._holders: dict[str, set[tuple[str, str]]] = {}  # the devices that have each room's key
        self._locks: defaultdict[str, asyncio.Lock] = defaultdict(asyncio.Lock)
        # nio warns of each key that is a moment late.
        logging.getLogger("nio.crypto").setLevel(logging.ERROR)

    async def open(self, device: str, folder: Path) -> None:
        """Takes up the device's keys, or makes them. It publishes nothing."""
        client, user = self._client, self._server.user
        if not device:
            self.fault = "its access token belongs to no device"
            return
        (folder / f"{user}_{device}.db").touch(mode=0o600)
        client.restore_login(user, device, client.access_token)
        published = part(await self.published(), "device_keys", user, device, "keys").get(f"ed25519:{device}")
        if published not in (None, client.olm.account.identity_keys["ed25519"]):
            self.fault = f"the keys of its device {device} were made by another client, or have been lost"

    async def published(self) -> Json:
        return await self._server.post(path("keys", "query"), {"device_keys": {self._server.user: []}})

    def learn(self, sync: Json) -> None:
        if self.fault:
            return
        olm = self._client.olm
        for source in part(sync, "to_device").get("events", ()):
            try:
                if source["type"] == SEALED and (event := nio.ToDeviceEvent.parse_event(source)):
                    olm.handle_to_device_event(event)
            except Exception as error:  # anybody can send the bot anything
                log.warning("A key from %s is unreadable: %s", source.get("sender"), type(error).__name__)
        for user in (user for users in part(sync, "device_lists").values() for user in users):
            self._asked_at.pop(user, None)
        if "device_one_time_keys_count" in sync:
            olm.uploaded_key_count = sync["device_one_time_keys_count"].get("signed_curve25519", 0)

    async def keep_up(self) -> None:
        """Publishes one-time keys as they run low, and mends broken sessions."""
        client, checked = self._client, self._server.checked
        if self.fault:
            return
        if client.should_upload_keys:
            await checked(client.keys_upload)
        if client.should_claim_keys:
            with contextlib.suppress(Trouble):
                await checked(lambda: client.keys_claim(client.get_users_for_key_claiming()))
        if client.outgoing_to_device_messages:
            await checked(client.send_to_device_messages)

    def opened(self, event: Event) -> Event | None:
        """The event in plain, or None while its key is missing."""
        if event.type != SEALED or not event.content:
            return event
        if self.fault:
            return None
        try:
            plain = self._client.olm.decrypt_megolm_event(
                nio.Event.parse_event(event.source), event.room
            ).source
            return replace(event, type=plain["type"], content=part(plain, "content"))
        except Exception:  # nio has no one error for an event that is made up
            return None

    async def sealed(self, room: Room, type: str, content: Json) -> Json:
        if self.fault:
            raise Unreachable(f"the room is encrypted, and {self.fault}")
        olm = self._client.olm
        async with self._locks[room.id]:
            # Sharing a key takes time, in which somebody may leave.
            while True:
                await self._find_devices(list(room.members))
                devices = {(u, d.id) for u in room.members for d in olm.device_store.active_user_devices(u)}
                if devices == self._holders.get(room.id) and not olm.should_share_group_session(room.id):
                    break
                await self._share_new_key(room.id, list({user for user, _ in devices}))
                self._holders[room.id] = devices
            sealed: Json = olm.group_encrypt(room.id, {"type": type, "content": content})
        return sealed | {key: content[key] for key in ("m.relates_to",) if key in content}

    async def _find_devices(self, users: list[str]) -> None:
        now = time.monotonic()
        if stale := [user for user in users if self._asked_at.get(user, -math.inf) < now - _DEVICES_TRUSTED]:
            self._client.olm.users_for_key_query.update(stale)
            await self._server.checked(self._client.keys_query)
            self._asked_at |= dict.fromkeys(stale, now)

    async def _share_new_key(self, room: str, users: list[str]) -> None:
        """nio's own sharing counts a key as shared even when sending it failed."""
        olm = self._client.olm
        if missing := olm.get_missing_sessions(users):
            await self._server.checked(lambda: self._client.keys_claim(missing))
        olm.create_outbound_group_session(room)
        for _, messages in olm.share_group_session_parallel(room, users, ignore_unverified_devices=True):
            await self._server.put(path("sendToDevice", SEALED, uuid.uuid4().hex), messages)
        olm.outbound_group_sessions[room].shared = True
