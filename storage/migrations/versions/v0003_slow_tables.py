"""A club's uptime, its members' absences and pings, and one form for every service's notes."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"

_NOTES = sa.table("service_notes", sa.column("service"), sa.column("key"), sa.column("value"))


def upgrade() -> None:
    op.add_column("clubs", sa.Column("uptime", sa.Double, nullable=False, server_default="0"))
    op.add_column("members", sa.Column("notify", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("members", sa.Column("notified_at", sa.Double, nullable=False, server_default="0"))
    op.create_table(
        "absences",
        sa.Column("club_id", sa.Integer, nullable=False),
        sa.Column("member", sa.Text, nullable=False),
        sa.Column("since", sa.Double, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
        sa.PrimaryKeyConstraint("club_id", "member", "since", name="pk_absences"),
        sa.ForeignKeyConstraint(["club_id"], ["clubs.id"], name="fk_absences_club_id"),
    )
    _rewrite_notes()


def _rewrite_notes() -> None:
    """A note's key becomes its kind, a space and a key as JSON, and its value becomes JSON."""
    connection = op.get_bind()
    theirs = _NOTES.c.service.in_(("discord", "matrix"))
    notes = connection.execute(sa.select(_NOTES).where(theirs)).all()
    connection.execute(sa.delete(_NOTES).where(theirs))
    for service, old_key, old_value in notes:
        kind, key, value = (_discord if service == "discord" else _matrix)(old_key, old_value)
        row = f"{kind} {json.dumps(key, separators=(',', ':'), ensure_ascii=False)}"
        connection.execute(sa.insert(_NOTES), {"service": service, "key": row, "value": value})


def _discord(key: str, value: str) -> tuple[str, object, str]:
    match key.split(":"):
        case ["table", club, number]:
            return "place", [club, int(number)], value
        case [kind, club]:  # lobby, audited
            return kind, club, value
    return key, "global", json.dumps(value)  # commands


def _matrix(key: str, value: str) -> tuple[str, object, str]:
    match key.split(" "):
        case ["thread", club, number]:
            return "place", [club, int(number)], json.dumps(value)
        case ["team", room]:
            club, number = value.split(" ")
            return "team", room, json.dumps([club, int(number)])
        case ["direct", room]:
            return "direct", room, json.dumps(value)
        case ["muted", club, *member]:
            return "muted", [club, " ".join(member)], value
        case [kind, id]:  # edit, unused
            return kind, id, value
    return key, "sync", json.dumps(value)  # cursor
