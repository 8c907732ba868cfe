"""The server's addresses, for `pylos admin`."""

import sqlalchemy as sa
from alembic import op

revision = "0010"
down_revision = "0009"


def upgrade() -> None:
    op.add_column("uptime", sa.Column("address", sa.Text))
    op.add_column("uptime", sa.Column("shared_address", sa.Text))
