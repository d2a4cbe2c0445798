"""Which method made a measurement, whether its game was handed over, and the game that a report names."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("measurements", sa.Column("method", sa.Integer, nullable=False, server_default="1"))
    op.add_column("measurements", sa.Column("gifted", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_index("ix_measurements_method", "measurements", ["method", "game_seq"])
    op.create_index("ix_measurements_gifts", "measurements", ["member_id", "gifted"])
    op.add_column("reports", sa.Column("game", sa.Text, nullable=False, server_default=""))
