"""Rooms, and who belongs to them."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    op.create_table(
        "rooms",
        sa.Column("id", sa.String(8), primary_key=True),
        sa.Column("version", sa.Integer, nullable=False),
        sa.Column("game", sa.String(16), nullable=False),
        sa.Column("size", sa.Integer, nullable=False),
        sa.Column("rules", sa.String(16)),
        sa.Column("sideways", sa.Boolean, nullable=False),
        sa.Column("visibility", sa.String(8), nullable=False),
        sa.Column("created_at", sa.Double, nullable=False),
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("status", sa.String(8), nullable=False),
        sa.Column("moves", sa.Text, nullable=False),
        sa.Column("details", sa.Text, nullable=False),
    )
    op.create_index("rooms_by_status", "rooms", ["status", "visibility", "active_at"])
    op.create_table(
        "members",
        sa.Column("holder", sa.String(64), primary_key=True),
        sa.Column("room_id", sa.String(8), sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    )
    op.create_index("members_by_room", "members", ["room_id"])
