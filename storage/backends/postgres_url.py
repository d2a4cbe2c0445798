"""A PostgreSQL URL as hosts hand it out, with libpq's options, turned into what asyncpg takes."""

import logging
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from sqlalchemy import URL

from engine.refusal import Refusal

log = logging.getLogger(__name__)

_CONNECT_SECONDS = 10
_FOR_SQLALCHEMY = ("host", "port", "prepared_statement_cache_size")
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
# They tune another client. asyncpg would pass them to the server as settings, and be turned away.
_IGNORED = (
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count", "tcp_user_timeout"),
    *("gssencmode", "sslcompression", "sslsni", "fallback_application_name", "load_balance_hosts"),
    *("connection_limit", "pool_timeout", "supa"),
)


def for_asyncpg(url: URL) -> tuple[URL, dict[str, Any]]:
    """SQLAlchemy's URL and its `connect_args`. asyncpg reads libpq's options only from a URL of its own."""
    options = {name: values[-1] for name, values in url.normalized_query.items()}
    for name in (*_FOR_SQLALCHEMY, *_IGNORED):
        options.pop(name, None)
    if options.pop("pgbouncer", None) == "true":
        raise Refusal(
            "A URL with pgbouncer=true leads to a pooler that cannot hold chouette's locks."
            " Use your host's direct connection, or its pooler in session mode."
        )
    arguments: dict[str, Any] = {"timeout": _seconds(options.pop("connect_timeout", "0")) or _CONNECT_SECONDS}
    if mode := options.pop("ssl", None):
        options["sslmode"] = {"true": "require", "false": "disable"}.get(mode, mode)
    if options.pop("channel_binding", None) == "require":
        if options.get("sslmode") not in ("verify-ca", "verify-full"):
            options["sslmode"] = "require"
        if options["sslmode"] != "verify-full" and options.get("sslrootcert") != "system":
            log.warning("asyncpg has no channel binding. To check who the server is, set sslrootcert=system")
    if options.get("sslrootcert") == "system":
        del options["sslrootcert"]
        arguments["ssl"] = True  # the system's certificates, and the host's name is checked
    for name in _FILES:
        if name in options and not Path(options[name]).is_file():
            raise Refusal(f"The database's URL has {name}={options[name]}, and there is no such file.")
    kept = {name: value for name, value in url.query.items() if name in _FOR_SQLALCHEMY}
    arguments["dsn"] = f"postgresql://?{urlencode(options)}"
    return url.set(drivername="postgresql+asyncpg", query=kept), arguments


def _seconds(text: str) -> int:
    if not text.isdecimal():
        raise Refusal("In the database's URL, connect_timeout must be a whole number of seconds.")
    return int(text)
