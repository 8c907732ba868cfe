"""A search for an opponent that goes on during a game against the computer."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("seekers", sa.Column("is_busy", sa.Boolean, nullable=False, server_default=sa.false()))
