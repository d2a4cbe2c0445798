"""Clubs, members, tables, games, the ladder, the outbox, fair play and reports."""

from alembic import op
from sqlalchemy import BigInteger, Boolean, Column, Double, ForeignKey, Integer, Text, text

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
        Column("folded_name", Text, nullable=False),
        Column("tier", Text, nullable=False),
        Column("seed", Text, nullable=False),
        Column("status", Text, nullable=False, server_default="active"),
        Column("until", Double),
        Column("pseudonym", Text),
        *(Column(total, Integer, nullable=False, server_default="0") for total in totals),
    )
    op.create_index("ix_members_external", "members", ["club_id", "external_id"], unique=True)
    op.create_index("ix_members_points", "members", ["club_id", text("points DESC"), "id", "games", "status"])
    op.create_index("ix_members_name", "members", ["club_id", "folded_name"])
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
    op.create_index("ix_players_game", "players", ["game_seq"])
    op.create_table(
        "ladder_entries",
        Column("key", Text, primary_key=True),
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("points", Integer, nullable=False),
        Column("games", Integer, nullable=False, server_default="1"),
        Column("at", Double, nullable=False),
    )
    op.create_index("ix_ladder_entries_member", "ladder_entries", ["member_id"])
    op.create_table(
        "rungs",
        Column("club_id", Integer, ForeignKey("clubs.id"), primary_key=True),
        Column("points", Integer, primary_key=True),
        Column("members", Integer, nullable=False),
    )
    op.create_table(
        "outbox",
        Column("seq", BigInteger().with_variant(Integer, "sqlite"), primary_key=True),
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
    op.create_table(
        "measuring_jobs",
        Column("game_seq", Integer, ForeignKey("games.seq"), primary_key=True),
        Column("club_id", Integer, ForeignKey("clubs.id"), nullable=False),
        Column("holder", Text),
        Column("free_at", Double, nullable=False, server_default="0"),
        Column("result", Text),
    )
    done = text("result IS NOT NULL")
    op.create_index(
        "ix_measuring_jobs_done", "measuring_jobs", ["game_seq"], sqlite_where=done, postgresql_where=done
    )
    op.create_table(
        "measurements",
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("rated", Boolean, primary_key=True),
        Column("game_seq", Integer, ForeignKey("games.seq"), primary_key=True),
        Column("measurement", Text, nullable=False),
    )
    op.create_index("ix_measurements_game", "measurements", ["game_seq"])
    op.create_table(
        "forms",
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("rated", Boolean, primary_key=True),
        Column("games", Integer, nullable=False),
        Column("decisions", Integer, nullable=False),
        Column("agreed", Integer, nullable=False),
        Column("lost", Double, nullable=False),
    )
    op.create_table(
        "flags",
        Column("club_id", Integer, ForeignKey("clubs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("member", Text, nullable=False),
        Column("kind", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("state", Text, nullable=False, server_default="open"),
        Column("through", Integer, nullable=False),
        Column("evidence", Text),
    )
    op.create_index("ix_flags_state", "flags", ["club_id", "state", "number"])
    op.create_index("ix_flags_member", "flags", ["club_id", "member"])
    op.create_table(
        "reports",
        Column("club_id", Integer, ForeignKey("clubs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("at", Double, nullable=False),
        Column("state", Text, nullable=False, server_default="open"),
        Column("message_id", Text, nullable=False),
        Column("link", Text, nullable=False),
        Column("author", Text, nullable=False),
        Column("author_name", Text, nullable=False),
        Column("text", Text, nullable=False),
        Column("sent_at", Double, nullable=False),
    )
    op.create_index("ix_reports_state", "reports", ["club_id", "state", "number"])
    op.create_index("ix_reports_message", "reports", ["club_id", "message_id"])
    op.create_index("ix_reports_author", "reports", ["club_id", "author"])
    op.create_table(
        "complaints",
        Column("seq", Integer, primary_key=True),
        Column("club_id", Integer, ForeignKey("clubs.id"), nullable=False),
        Column("report", Integer, nullable=False),
        Column("reporter", Text, nullable=False),
        Column("at", Double, nullable=False),
        Column("reason", Text, nullable=False),
        Column("edited", Text, nullable=False),
    )
    op.create_index("ix_complaints_report", "complaints", ["club_id", "report"])
    op.create_index("ix_complaints_reporter", "complaints", ["club_id", "reporter", "at"])
    op.create_table(
        "rulings",
        Column("seq", Integer, primary_key=True),
        Column("club_id", Integer, ForeignKey("clubs.id"), nullable=False),
        Column("at", Double, nullable=False),
        Column("moderator", Text, nullable=False),
        Column("matter", Text, nullable=False),
        Column("member", Text, nullable=False),
        Column("action", Text, nullable=False),
        Column("minutes", Integer, nullable=False),
        Column("reason", Text, nullable=False),
    )
    op.create_index("ix_rulings_club", "rulings", ["club_id", "seq"])
    op.create_index("ix_rulings_matter", "rulings", ["club_id", "matter"])
