"""Cross-signing: the bot's account vouches for its device, without which clients distrust what it sends."""

import base64
import secrets
from pathlib import Path

import nio
from Crypto.Signature import eddsa

from bot.config import Matrix
from bot.services.matrix.client import login
from bot.services.matrix.client.events import part, text
from bot.services.matrix.client.homeserver import Denied, Homeserver, Json, path


class NeedsApproval(Exception):
    """The homeserver leaves log-ins to another service, where a person must allow a new identity."""

    def __init__(self, url: str) -> None:
        super().__init__(f"Log in as the bot at {url} and allow the reset of its identity.")


def is_signed(published: Json, user: str, device: str) -> bool:
    signers = part(published, "device_keys", user, device, "signatures", user)
    return any(key in signers for key in part(published, "self_signing_keys", user, "keys"))


async def cross_sign(server: Homeserver, config: Matrix, folder: Path, published: Json) -> None:
    """Replacing an identity whose keys are not in the folder takes the password, or else an approval."""
    user, device, file = config.user, server.client.device_id, folder / "cross-signing.json"
    if is_signed(published, user, device):
        return
    if not (seeds := login.recall(file)):
        seeds = {usage: secrets.token_hex(32) for usage in ("master", "self_signing")}
        login.keep(file, seeds)
    master, signer = (_Key(user, usage, seeds[usage]) for usage in ("master", "self_signing"))

    if part(published, "self_signing_keys", user, "keys") != signer.public["keys"]:
        upload = path("keys", "device_signing", "upload")
        keys = {"master_key": master.public, "self_signing_key": master.signed(signer.public)}
        try:
            await server.post(upload, keys)
        except Denied as denied:
            for stage in ("m.oauth", "org.matrix.cross_signing_reset"):
                if url := text(part(denied.answer, "params", stage), "url"):
                    raise NeedsApproval(url) from None
            if not (config.password and "session" in denied.answer):
                raise
            auth = login.credentials(config) | {"session": denied.answer["session"]}
            await server.post(upload, keys | {"auth": auth})
    signed = signer.signed(part(published, "device_keys", user, device))
    await server.post(path("keys", "signatures", "upload"), {user: {device: signed}})


class _Key:
    def __init__(self, user: str, usage: str, seed: str) -> None:
        self._user, self._key = user, eddsa.import_private_key(bytes.fromhex(seed))
        public = _unpadded(self._key.public_key().export_key(format="raw"))
        self._id = f"ed25519:{public}"
        self.public: Json = {"user_id": user, "usage": [usage], "keys": {self._id: public}}

    def signed(self, thing: Json) -> Json:
        bare = {key: value for key, value in thing.items() if key not in ("signatures", "unsigned")}
        signature = eddsa.new(self._key, "rfc8032").sign(nio.Api.to_canonical_json(bare).encode())
        return bare | {"signatures": {self._user: {self._id: _unpadded(signature)}}}


def _unpadded(data: bytes) -> str:
    return base64.b64encode(data).decode().rstrip("=")
