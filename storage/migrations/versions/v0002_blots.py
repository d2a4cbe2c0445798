"""Runs of the solitaire."""

from alembic import op
from sqlalchemy import Column, ForeignKey, Integer, Text

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "blots_runs",
        Column("id", Text, primary_key=True),
        Column("member_id", Integer, ForeignKey("members.id"), nullable=False),
        Column("men", Integer, nullable=False),
        Column("faces", Integer, nullable=False),
        Column("server_seed", Text, nullable=False),
        Column("client_seed", Text, nullable=False),
        Column("plays", Text, nullable=False),
        Column("score", Integer),
    )
    op.create_index("ix_blots_runs_member", "blots_runs", ["member_id", "score"])
