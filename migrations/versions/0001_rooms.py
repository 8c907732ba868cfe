"""Rooms, their members and chat, and the record of uptime."""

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
        sa.Column("active_at", sa.Double, nullable=False),
        sa.Column("turns", sa.Integer, nullable=False),
        sa.Column("computer_to_move", sa.Boolean, nullable=False),
        sa.Column("flag_at", sa.Double),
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
    its_turn = sa.text("computer_to_move")
    op.create_index(
        "rooms_for_computer", "rooms", ["active_at"], sqlite_where=its_turn, postgresql_where=its_turn
    )
    timed = sa.text("flag_at IS NOT NULL")
    op.create_index("rooms_by_flag", "rooms", ["flag_at"], sqlite_where=timed, postgresql_where=timed)
    op.create_table(
        "chat",
        sa.Column("room_id", sa.String(8), sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        sa.Column("seat", sa.Integer),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("text", sa.Text, nullable=False),
    )
    uptime = op.create_table(
        "uptime",
        sa.Column("id", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("alive_at", sa.Double, nullable=False),
        sa.Column("downtime", sa.Double, nullable=False),
    )
    op.bulk_insert(uptime, [{"id": 1, "alive_at": 0, "downtime": 0}])
