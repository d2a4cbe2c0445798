"""Losses by kind, quiz positions, and the daily position with its votes."""

from alembic import op
from sqlalchemy import Boolean, Column, Double, ForeignKey, Integer, Text

revision = "0004"
down_revision = "0003"


def upgrade() -> None:
    op.create_table(
        "losses",
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("game_seq", Integer, ForeignKey("games.seq"), primary_key=True),
        Column("rated", Boolean, nullable=False),
        Column("losses", Text, nullable=False),
    )
    op.create_index("ix_losses_game", "losses", ["game_seq"])
    op.create_table(
        "problems",
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("xgid", Text, primary_key=True),
        Column("game_seq", Integer, ForeignKey("games.seq"), nullable=False),
        Column("made", Text, nullable=False),
        Column("best", Text, nullable=False),
        Column("loss", Double, nullable=False),
        Column("dealt", Boolean, nullable=False),
        Column("due", Double),
        Column("card", Text),
    )
    op.create_index("ix_problems_game", "problems", ["game_seq"])
    op.create_table(
        "dailies",
        Column("club_id", Integer, ForeignKey("clubs.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("xgid", Text, nullable=False),
        Column("best", Text, nullable=False),
        Column("closes_at", Double, nullable=False),
        Column("posted", Text),
    )
    op.create_index("ix_dailies_position", "dailies", ["club_id", "xgid"], unique=True)
    op.create_table(
        "votes",
        Column("member_id", Integer, ForeignKey("members.id"), primary_key=True),
        Column("number", Integer, primary_key=True),
        Column("club_id", Integer, ForeignKey("clubs.id"), nullable=False),
        Column("answer", Text, nullable=False),
        Column("loss", Double, nullable=False),
    )
    op.create_index("ix_votes_daily", "votes", ["club_id", "number"])
