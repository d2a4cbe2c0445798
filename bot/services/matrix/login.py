"""Logging in once. Log-ins are rationed, and each makes a new device, so the token is kept with the keys."""

import json
import os
from pathlib import Path

from bot.config import Matrix
from bot.services.matrix.homeserver import Denied, Homeserver, Json, path
from engine.refusal import Refusal


async def log_in(server: Homeserver, config: Matrix, folder: Path) -> str:
    """Gives the server's client a token that works. Returns its device, or blank if it has none."""
    file = folder / "session.json"
    kept = recall(file)
    tokens = [config.access_token.get_secret_value()] if config.access_token else []
    if config.password and (kept.get("homeserver"), kept.get("user")) == (config.homeserver, config.user):
        tokens.append(kept["token"])
    for token in tokens:
        server.client.access_token = token
        try:
            me = await server.get(path("account", "whoami"))
        except Denied:
            continue
        if me["user_id"] != config.user:
            raise Refusal(f"The access token is {me['user_id']}'s, and matrix.user is {config.user}.")
        return str(me.get("device_id", ""))

    server.client.access_token = ""
    if not config.password:
        raise Refusal("The homeserver does not accept matrix.access_token. Get a new one, or set a password.")
    try:
        me = await server.post(
            path("login"), by_password(config) | {"initial_device_display_name": "chouette"}
        )
    except Denied as denied:
        raise Refusal(
            f"{config.user} cannot log in ({denied}). Check matrix.user and matrix.password."
        ) from None
    if me["user_id"] != config.user:
        raise Refusal(f"The homeserver calls the bot {me['user_id']}. Set matrix.user to that.")
    keep(file, {"homeserver": config.homeserver, "user": config.user, "token": me["access_token"]})
    server.client.access_token = me["access_token"]
    return str(me["device_id"])


def by_password(config: Matrix) -> Json:
    assert config.password
    return {
        "type": "m.login.password",
        "identifier": {"type": "m.id.user", "user": config.user},
        "password": config.password.get_secret_value(),
    }


def prepare(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
    except OSError as error:
        raise Refusal(f"{folder} cannot be made: {error.strerror}. Check matrix.keys_folder.") from None
    if not os.access(folder, os.R_OK | os.W_OK | os.X_OK):
        raise Refusal(f"{folder} cannot be written to. Check matrix.keys_folder.")


def recall(file: Path) -> Json:
    try:
        return dict(json.loads(file.read_text()))
    except FileNotFoundError:
        return {}
    except (OSError, ValueError, TypeError):
        raise Refusal(f"{file} is unreadable. Restore it, or delete it to have a new one made.") from None


def keep(file: Path, secrets: Json) -> None:
    """Whole or not at all, and never readable by others."""
    draft = file.with_suffix(".new")
    draft.touch(mode=0o600)
    with draft.open("w") as out:
        json.dump(secrets, out)
        out.flush()
        os.fsync(out.fileno())
    draft.replace(file)
