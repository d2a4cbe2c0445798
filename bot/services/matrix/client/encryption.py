"""End-to-end encryption, by nio's Olm machine: the device's own keys, and reading what others send."""

import contextlib
import logging
from dataclasses import replace
from pathlib import Path

import nio

from bot.services.matrix.client.events import Event, part
from bot.services.matrix.client.homeserver import Homeserver, Json, Trouble, path

log = logging.getLogger(__name__)

SEALED = "m.room.encrypted"


class Encryption:
    def __init__(self, server: Homeserver) -> None:
        self.fault = ""  # why this device cannot take part, if it cannot
        self._server, self._client = server, server.client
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
                await self._server.claim_keys(client.get_users_for_key_claiming())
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
