"""Tournaments."""

import sqlalchemy as sa
from alembic import op

revision = "0004"
down_revision = "0003"


def _tournament(primary_key: bool = True) -> sa.Column[str]:
    owner = sa.ForeignKey("tournaments.id", ondelete="CASCADE")
    return sa.Column("tournament_id", sa.String(8), owner, primary_key=primary_key, nullable=False)


def upgrade() -> None:
    op.add_column("seats", sa.Column("in_tournament", sa.Boolean, nullable=False, server_default=sa.false()))
    due = sa.text("due_at IS NOT NULL")
    op.create_table(
        "tournaments",
        sa.Column("id", sa.String(8), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("seal", sa.String(16), nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("date", sa.String(10), nullable=False),
        sa.Column("status", sa.String(8), nullable=False),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("due_at", sa.Double),
        sa.Column("details", sa.Text, nullable=False),
        sa.Index("tournaments_by_status", "status", "active_at"),
        sa.Index("tournaments_by_due", "due_at", sqlite_where=due, postgresql_where=due),
    )
    op.create_table(
        "matches",
        _tournament(),
        sa.Column("number", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("round", sa.Integer, nullable=False),
        sa.Column("light", sa.Integer, nullable=False),
        sa.Column("dark", sa.Integer, nullable=False),
        sa.Column("room_id", sa.String(8)),
        sa.Column("winner", sa.Integer),
        sa.Column("reason", sa.String(16)),
        sa.Column("ended_at", sa.Double),
        sa.Index("matches_by_room", "room_id"),
    )
    op.create_table(
        "entries",
        sa.Column("person", sa.String(12), sa.ForeignKey("people.id", ondelete="CASCADE"), primary_key=True),
        _tournament(),
        sa.Column("at", sa.Double, nullable=False),
        sa.Column("is_over", sa.Boolean, nullable=False),
        sa.Column("called_to", sa.Integer),
        sa.Index("entries_by_tournament", "tournament_id"),
        sa.Index("entries_by_time", "person", "is_over", "at"),
    )
    op.create_table(
        "tournament_codes",
        sa.Column("hash", sa.String(64), primary_key=True),
        _tournament(primary_key=False),
        sa.Index("codes_by_tournament", "tournament_id"),
    )
