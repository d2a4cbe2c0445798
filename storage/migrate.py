"""Bringing a database up to this release's schema. Revision 0007 is `migrations/versions/v0007_name.py`."""

import pkgutil
import re

from sqlalchemy import Connection, inspect

from engine.refusal import Refusal
from storage.migrations import versions


def revisions() -> list[str]:
    """Oldest first. They are read from the files' names, so that most starts never import Alembic."""
    return sorted(module.name[1:5] for module in pkgutil.iter_modules(versions.__path__))


def is_current(connection: Connection) -> bool:
    """False if the database is empty or older. One that is newer, or not a club's at all, is refused."""
    tables = inspect(connection).get_table_names()
    if not tables:
        return False
    found = ""
    if {"alembic_version", "clubs"} <= set(tables):
        found = connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar() or ""
    if not re.fullmatch("[0-9]{4}", found):
        raise Refusal(
            f"The database holds another program's tables, such as {tables[-1]!r:.40}, and was left"
            " untouched. Give storage.url a database of its own."
        )
    if found not in revisions():
        raise Refusal(
            f"The database is from a newer release of chouette (schema {found}) and was left untouched."
            " Upgrade chouette, or change storage.url."
        )
    return found == revisions()[-1]


def upgrade(connection: Connection, to: str = "head") -> None:
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", "storage:migrations")
    command.upgrade(config, to)
