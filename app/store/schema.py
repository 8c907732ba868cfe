from sqlalchemy import (
    Boolean,
    Column,
    Double,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    String,
    Table,
    Text,
    text,
)

metadata = MetaData()
# SQLite uses a partial index only for a query that spells its condition the same way.
COMPUTERS_TURN = text("computer_to_move")
_TIMED = text("flag_at IS NOT NULL")

rooms = Table(
    "rooms",
    metadata,
    Column("id", String(8), primary_key=True),
    Column("version", Integer, nullable=False),
    Column("game", String(16), nullable=False),
    Column("size", Integer, nullable=False),
    Column("rules", String(16)),
    Column("sideways", Boolean, nullable=False),
    Column("visibility", String(8), nullable=False),
    Column("active_at", Double, nullable=False),
    Column("turns", Integer, nullable=False),
    Column("computer_to_move", Boolean, nullable=False),
    Column("flag_at", Double),
    Column("status", String(8), nullable=False),
    Column("moves", Text, nullable=False),
    Column("details", Text, nullable=False),
    Index("rooms_by_status", "status", "visibility", "active_at"),
    Index("rooms_for_computer", "active_at", sqlite_where=COMPUTERS_TURN, postgresql_where=COMPUTERS_TURN),
    Index("rooms_by_flag", "flag_at", sqlite_where=_TIMED, postgresql_where=_TIMED),
)

members = Table(
    "members",
    metadata,
    Column("holder", String(64), primary_key=True),
    Column("room_id", String(8), ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Index("members_by_room", "room_id"),
)

chat = Table(
    "chat",
    metadata,
    Column("room_id", String(8), ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", Integer),
    Column("name", Text, nullable=False),
    Column("text", Text, nullable=False),
)

rematches = Table(
    "rematches",
    metadata,
    Column("room_id", String(8), ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
    Column("series", String(8), nullable=False),  # the id of its first game, which has no row here
    Column("number", Integer, nullable=False),
    Index("rematches_by_series", "series", "number"),
)

uptime = Table(
    "uptime",
    metadata,
    Column("id", Integer, primary_key=True, autoincrement=False),
    Column("alive_at", Double, nullable=False),
    Column("downtime", Double, nullable=False),
    Column("given_until", Double, nullable=False, server_default="0"),
)
