"""The bot's account: its rooms, and the events that it reads and sends, encrypted where they must be."""

from pathlib import Path

from bot.config import Matrix
from bot.runtime.world import World
from bot.services.matrix import login
from bot.services.matrix.encryption import SEALED, Encryption
from bot.services.matrix.events import Event
from bot.services.matrix.homeserver import Denied, Homeserver, Json, Unreachable, path
from bot.services.matrix.pace import ONE_WAIT, Pace
from bot.services.matrix.rooms import Rooms
from engine.refusal import Refusal


class Account:
    def __init__(self, config: Matrix, folder: Path, world: World) -> None:
        self.time, self.retry = world.time, world.retry
        self.config, self.folder, self.user = config, folder, config.user
        self.server = Homeserver(config.homeserver, config.user, str(folder))
        self.encryption = Encryption(self.server)
        self.rooms = Rooms(config.user)
        self.pace = Pace()

    async def log_in(self) -> str:
        login.prepare(self.folder)
        return await login.log_in(self.server, self.config, self.folder)

    async def resolve(self, address: str) -> str:
        """The id of the room with this id or alias."""
        if not address.startswith("#"):
            return address
        try:
            return str((await self.server.get(path("directory", "room", address)))["room_id"])
        except Denied:
            raise Refusal(f"There is no room {address}.") from None

    async def answers(self) -> bool:
        """Whether the homeserver is up."""
        try:
            await self.server.get(path("account", "whoami"))
        except Unreachable:
            return False
        return True

    async def join(self, address: str) -> None:
        await self.server.post(path("join", address), {})

    async def send(self, room: str, content: Json, key: str) -> str:
        """Returns the event's id. Sending again with the same key makes no second event."""

        async def attempt() -> Json:
            type, payload = "m.room.message", content
            if self.rooms[room].encrypted:
                type, payload = SEALED, await self.encryption.sealed(self.rooms[room], type, content)
            return await self.server.put(path("rooms", room, "send", type, key), payload)

        return str((await self.pace.send(attempt))["event_id"])

    async def redact(self, room: str, event: str, reason: str, key: str) -> None:
        where = path("rooms", room, "redact", event, key)
        await self.pace.send(lambda: self.server.put(where, {"reason": reason}))

    async def remove(self, room: str, how: str, user: str, reason: str) -> None:
        """`how` is "kick" or "ban"."""
        body = {"user_id": user, "reason": reason}
        await self.pace.send(lambda: self.server.post(path("rooms", room, how), body))

    async def read(self, room: str, id: str) -> Event | None:
        """None if there is no such event, or it cannot be decrypted."""
        try:
            source = await self.server.get(path("rooms", room, "event", id))
        except Denied:
            return None
        return self.encryption.opened(Event.of(room, source, self.time.steady()))

    async def create(self, like: str, invited: list[str], **settings: object) -> str:
        """A private room in which only the bot has power. It is encrypted if the room `like` is."""
        state: dict[str, Json] = {
            "m.room.history_visibility": {"history_visibility": "invited"},
            "m.room.guest_access": {"guest_access": "forbidden"},
        }
        if self.rooms[like].encrypted:
            state["m.room.encryption"] = {"algorithm": "m.megolm.v1.aes-sha2"}
        body = {
            "preset": "private_chat",
            "invite": invited,
            "initial_state": [{"type": type, "content": content} for type, content in state.items()],
            "power_level_content_override": {"invite": 100},
        }
        made = await self.pace.send(lambda: self.server.post(path("createRoom"), body | settings), ONE_WAIT)
        return str(made["room_id"])
