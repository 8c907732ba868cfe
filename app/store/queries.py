"""Every read."""

from sqlalchemy import Connection, bindparam, select

from app.rooms.room import Room, Status, Visibility
from app.store.rows import room_from
from app.store.tables import members, rooms

Versions = dict[str, int]
"""Room ids, in order, each with its stored version."""

_ROOM = select(rooms).where(rooms.c.id == bindparam("id"))
_VERSIONS = select(rooms.c.id, rooms.c.version).order_by(rooms.c.active_at.desc())


def load(connection: Connection, room_id: str, known: Room | None = None) -> Room | None:
    """The stored room. If that is `known`, its moves are not replayed."""
    row = connection.execute(_ROOM, {"id": room_id}).mappings().first()
    if row is None:
        return None
    return known if known and known.version == row["version"] else room_from(row)


def latest(connection: Connection, status: Status, visibility: Visibility, limit: int) -> Versions:
    query = _VERSIONS.where(rooms.c.status == status, rooms.c.visibility == visibility).limit(limit)
    return dict(connection.execute(query).all())


def unfinished_of(connection: Connection, holder: str, limit: int) -> Versions:
    query = _VERSIONS.join(members).where(members.c.holder == holder, rooms.c.status != "finished")
    return dict(connection.execute(query.limit(limit)).all())


def ping(connection: Connection) -> None:
    connection.execute(select(rooms.c.id).limit(1)).all()
