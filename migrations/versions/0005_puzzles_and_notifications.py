"""Progress at puzzles, notifications, and the times and reading of chat lines."""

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
    op.add_column("members", sa.Column("read_to", sa.Integer, nullable=False, server_default="0"))
    op.add_column("chat", sa.Column("at", sa.Double))
    op.create_table(
        "push_key",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("secret", sa.Text, nullable=False),
    )
    op.create_table(
        "subscriptions",
        sa.Column("id", sa.String(64), primary_key=True),
        sa.Column("device", sa.String(64), sa.ForeignKey("devices.hash", ondelete="CASCADE"), nullable=False),
        sa.Column("endpoint", sa.Text, nullable=False),
        sa.Column("p256dh", sa.Text, nullable=False),
        sa.Column("auth", sa.Text, nullable=False),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("site", sa.Text, nullable=False),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("failures", sa.Integer, nullable=False, server_default="0"),
        sa.Column("busy_until", sa.Double, nullable=False, server_default="0"),
        sa.Column("rest_until", sa.Double, nullable=False, server_default="0"),
        sa.Index("subscriptions_by_device", "device"),
    )
    owner = sa.ForeignKey("subscriptions.id", ondelete="CASCADE")
    op.create_table(
        "outbox",
        sa.Column("subscription", sa.String(64), owner, primary_key=True),
        sa.Column("subject", sa.String(8), primary_key=True),
        sa.Column("is_a_reminder", sa.Boolean, primary_key=True),
        sa.Column("kind", sa.String(12), nullable=False),
        sa.Column("due_at", sa.Double, nullable=False),
        sa.Column("seal", sa.String(16), nullable=False),
        sa.Index("outbox_by_due", "due_at"),
    )
