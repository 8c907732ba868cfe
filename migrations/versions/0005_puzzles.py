"""Progress at puzzles."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def _person() -> sa.Column[str]:
    return sa.Column(
        "person", sa.String(12), sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True
    )


def upgrade() -> None:
    op.create_table(
        "attempts",
        _person(),
        sa.Column("puzzle", sa.String(16), primary_key=True),
        sa.Column("solved", sa.Boolean, nullable=False),
        sa.Column("unaided", sa.Boolean, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
    )
    op.create_table("dailies", _person(), sa.Column("day", sa.String(10), primary_key=True))
