"""Bans, reports, and the host's sessions, log and solver."""

import sqlalchemy as sa
from alembic import op

revision = "0007"
down_revision = "0006"


def upgrade() -> None:
    op.add_column("people", sa.Column("ban", sa.String(12)))
    op.add_column("seekers", sa.Column("on_a_page", sa.Boolean, nullable=False, server_default=sa.false()))
    op.create_table(
        "banned_devices",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("ban", sa.String(12), nullable=False),
    )
    op.create_table(
        "reports",
        sa.Column("id", sa.String(12), primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("reporter", sa.String(12), sa.ForeignKey("people.id", ondelete="SET NULL")),
        sa.Column("person", sa.String(12), sa.ForeignKey("people.id", ondelete="SET NULL")),
        sa.Column("is_open", sa.Boolean, nullable=False),
        sa.Column("reason", sa.Text, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
        sa.Index("reports_by_reporter", "reporter"),
        sa.Index("reports_by_person", "person"),
    )
    op.create_table(
        "reported_devices",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("report", sa.String(12), sa.ForeignKey("reports.id", ondelete="CASCADE"), primary_key=True),
        sa.Index("devices_by_report", "report"),
    )
    op.create_table(
        "admin_secrets",
        sa.Column("hash", sa.String(64), primary_key=True),
        sa.Column("is_a_link", sa.Boolean, nullable=False),
        sa.Column("until", sa.Double, nullable=False),
    )
    op.create_table(
        "admin_log",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("action", sa.String(16), nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
    )
    op.create_table(
        "solving",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("process", sa.String(12)),
        sa.Column("until", sa.Double, nullable=False),
        sa.Column("progress", sa.Text, nullable=False),
        sa.Column("failure", sa.Text),
    )
