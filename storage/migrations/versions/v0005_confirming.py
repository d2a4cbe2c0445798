"""Whether a member wants to see a typed play before it is made."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.add_column("members", sa.Column("confirms", sa.Boolean, nullable=False, server_default=sa.false()))
