"""Each rematch's place in its series, and how far lost time has been given back."""

import json

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    rematches = op.create_table(
        "rematches",
        sa.Column("room_id", sa.String(8), sa.ForeignKey("rooms.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("series", sa.String(8), nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
    )
    op.create_index("rematches_by_series", "rematches", ["series", "number"])
    op.add_column("uptime", sa.Column("given_until", sa.Double, nullable=False, server_default="0"))

    sequels = _sequels()
    rows = []
    for first in sequels.keys() - set(sequels.values()):
        room_id, number = first, 1
        while room_id := sequels.get(room_id, ""):
            rows.append({"room_id": room_id, "series": first, "number": number})
            number += 1
    op.bulk_insert(rematches, rows)


def _sequels() -> dict[str, str]:
    """Of the rooms whose rematch is still there. The others are freed to have another."""
    connection, sequels = op.get_bind(), {}
    rooms = sa.table("rooms", sa.column("id"), sa.column("version"), sa.column("details"))
    present = set(connection.scalars(sa.select(rooms.c.id)))
    linked = sa.select(rooms.c.id, rooms.c.details).where(rooms.c.details.like('%"sequel":"%'))
    for room_id, stored in connection.execute(linked).all():
        try:
            details = json.loads(stored)
        except ValueError:
            continue
        if details["sequel"] in present:
            sequels[room_id] = details["sequel"]
        else:
            freed = json.dumps(details | {"sequel": None, "offer": None, "asked": []}, separators=(",", ":"))
            own = rooms.update().where(rooms.c.id == room_id)
            connection.execute(own.values(details=freed, version=rooms.c.version + 1))
    return sequels
