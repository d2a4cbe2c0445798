"""The operator's log: what the bot does, on standard error, and never a secret."""

import logging
import re
from urllib.parse import quote, unquote, urlsplit

from bot.config import Config

_HIDDEN = "[hidden]"
# Server seeds are 64 hex digits. A long run is hidden too, since errors quote values cut short.
_SECRET_SHAPES = (
    r"[0-9a-f]{20,}(?=\.\.\.)|(?<=\.\.\.)[0-9a-f]{20,}|[0-9a-f]{40,}",
    r"(?<=access_token=)[^&\s'\"]+",
)


class Discreet(logging.Formatter):
    """Our own lines hold no secret. This is for what a library or a bug puts in an error's text."""

    def __init__(self, config: Config) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s")
        known = (re.escape(form) for secret in _secrets(config) for form in (secret, quote(secret, safe="")))
        self._secret = re.compile("|".join((*known, *_SECRET_SHAPES)))

    def format(self, record: logging.LogRecord) -> str:
        return self._secret.sub(_HIDDEN, super().format(record))


def begin(config: Config) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Discreet(config))
    logging.basicConfig(handlers=[handler], force=True)
    for ours in ("bot", "storage"):
        logging.getLogger(ours).setLevel(logging.INFO)


def _secrets(config: Config) -> list[str]:
    matrix = (config.matrix.password, config.matrix.access_token) if config.matrix else ()
    secrets = [secret.get_secret_value() for secret in (config.discord.token, *matrix) if secret]
    if not config.storage.file and (password := urlsplit(config.storage.url).password):
        secrets.append(unquote(password))
    return secrets
