"""Clubs, members, tables, games, the ladder and the outbox."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "clubs",
        Column("id", Integer, primary_key=True),
        Column("service", Text, nullable=False),
        Column("external_id", Text, nullable=False),
        Column("settings", Text, nullable=False, server_default="{}"),
        Column("last_table", Integer, nullable=False, server_default="0"),
    )
    op.create_index("ix_clubs_external", "clubs", ["service", "external_id"], unique=True)
    totals = ("points", "games", *(f"face_{face}" for face in range(1, 7)), "turns", "doubles")
    op.create_table(
        "members",
        Column("id", Integer, primary_key=True),
        Column("club_id", Integer, ForeignKey("clubs.id"), nullable=False),
        Column("external_id", Text, nullable=False),
        Column("name", Text, nullable=False),
        Column("tier", Text, nullable=False),
        Column("seed", Text, nullable=False),
        Column("status", Text, nullable=False, server_default="active"),
        *(Column(total, Integer, nullable=False, server_default="0") for total in totals),
    )
    op.create_index("ix_members_external", "members", ["club_id", "external_id"], unique=True)
    op.create_index("ix_members_points", "members", ["club_id", "points"])
    op.create_table(
        "tables",
        Column("club_id", Integer, ForeignKey("clubs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("version", Integer, nullable=False),
        Column("snapshot", Text, nullable=False),
    )
    op.create_table("game_ids", Column("id", Text, primary_key=True))
    op.create_table(
        "games",
        Column("seq", Integer, primary_key=True),
        Column("id", Text, nullable=False, unique=True),
        Column("club_id", Integer, ForeignKey("clubs.id"), nullable=False),
        Column("table_number", Integer, nullable=False),
        Column("match_id", Text),
        Column("rated", Boolean, nullable=False),
        Column("ended_at", Double, nullable=False),
        Column("record", Text, nullable=False),
        Column("suggestions", Text, nullable=False),
    )
    op.create_index("ix_games_club", "games", ["club_id", "seq"])
    op.create_index("ix_games_match", "games", ["match_id"])
    op.create_table(
        "players",
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("game_seq", Integer, ForeignKey("games.seq"), primary_key=True),
    )
    op.create_table(
        "ladder_entries",
        Column("key", Text, primary_key=True),
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("points", Integer, nullable=False),
        Column("at", Double, nullable=False),
    )
    op.create_table(
        "outbox",
        Column("seq", Integer, primary_key=True),
        Column("key", Text, nullable=False, unique=True),
        Column("club_id", Integer, ForeignKey("clubs.id"), nullable=False),
        Column("post", Text, nullable=False),
    )
    op.create_table(
        "requests",
        Column("service", Text, primary_key=True),
        Column("id", Text, primary_key=True),
        Column("at", Double, nullable=False),
    )
    op.create_index("ix_requests_at", "requests", ["at"])
    op.create_table(
        "service_notes",
        Column("service", Text, primary_key=True),
        Column("key", Text, primary_key=True),
        Column("value", Text, nullable=False),
    )
