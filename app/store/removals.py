"""Deleting rooms. Their members and chat go with them."""

from sqlalchemy import ColumnElement, Connection, delete, select

from app.store.notices import announce
from app.store.schema import rooms


def delete_room(connection: Connection, room_id: str) -> bool:
    return bool(_delete(connection, rooms.c.id == room_id))


def delete_unplayed(connection: Connection, idle_since: float, limit: int) -> list[str]:
    unplayed = rooms.c.status.in_(("waiting", "playing")), rooms.c.turns == 0, rooms.c.active_at < idle_since
    # Said twice, so that PostgreSQL checks it again on a row that somebody has just moved in.
    return _delete(connection, rooms.c.id.in_(select(rooms.c.id).where(*unplayed).limit(limit)), *unplayed)


def _delete(connection: Connection, *conditions: ColumnElement[bool]) -> list[str]:
    deleted = list(connection.scalars(delete(rooms).where(*conditions).returning(rooms.c.id)))
    if deleted:
        announce(connection, "deleted", deleted)
    return deleted
