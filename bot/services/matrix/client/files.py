"""Pictures and files, both ways. In an encrypted room the homeserver holds only their ciphertext."""

import io
import mimetypes

from nio.crypto import attachments
from PIL import Image

from bot.chat.message import File
from bot.chat.requests import Upload
from bot.services.matrix.client.account import Account
from bot.services.matrix.client.events import Event, part, text
from bot.services.matrix.client.homeserver import Json, Trouble
from engine.refusal import Refusal

_MOST_BYTES = 8 * 2**20  # of a file whose event does not give its size


async def attach(account: Account, room: str, file: File) -> Json:
    """Uploads a file, and returns the content of the event that shows it."""
    mimetype = mimetypes.guess_type(file.name)[0] or "text/plain"
    info: Json = {"mimetype": mimetype, "size": len(file.data)}
    content = {"msgtype": "m.file", "body": file.name, "filename": file.name, "info": info, "m.mentions": {}}
    if file.alt:
        with Image.open(io.BytesIO(file.data)) as image:
            info |= {"w": image.width, "h": image.height}
        content |= {"msgtype": "m.image", "body": file.alt}
    if not account.rooms[room].encrypted:
        return content | {"url": await account.server.upload(file.data, mimetype)}
    data, keys = attachments.encrypt_attachment(file.data)
    return content | {"file": keys | {"url": await account.server.upload(data, "application/octet-stream")}}


def upload_in(account: Account, event: Event) -> Upload | None:
    content, keys = event.content, part(event.content, "file")
    if not (url := text(keys, "url") or text(content, "url")):
        return None
    size = part(content, "info").get("size")
    most = size if isinstance(size, int) and size > 0 else _MOST_BYTES

    async def read() -> bytes:
        try:
            data = await account.server.download(url, most)
        except Trouble:
            raise Refusal("The homeserver did not hand that file over. Send it again.") from None
        if len(data) > most:
            raise Refusal("That file is larger than its message says.")
        if not keys:
            return data
        try:
            key, digest = text(part(keys, "key"), "k"), text(part(keys, "hashes"), "sha256")
            return bytes(attachments.decrypt_attachment(data, key, digest, text(keys, "iv")))
        except Exception:  # nio has no one error for keys that are made up
            raise Refusal("That file cannot be decrypted. Send it again.") from None

    return Upload(text(content, "filename") or text(content, "body"), most if most == size else 0, read)
