"""Deleting rooms. Their members and chat go with them."""

from functools import partial

from sqlalchemy import ColumnElement, Connection, delete, select

from app.rooms.rematch import relinked
from app.store.events import RoomDeleted, emit
from app.store.rooms import change_rooms
from app.store.rows import read_details
from app.store.schema import matches, rooms
from app.store.tournaments.results import record_deletion


def delete_room(connection: Connection, room_id: str, now: float) -> bool:
    record_deletion(connection, room_id, now)
    return bool(delete_where(connection, now, rooms.c.id == room_id))


def delete_unplayed(connection: Connection, now: float, idle_since: float, limit: int) -> list[str]:
    unplayed = rooms.c.status.in_(("waiting", "playing")), rooms.c.turns == 0, rooms.c.active_at < idle_since
    in_a_tournament = select(matches).where(matches.c.room_id == rooms.c.id).exists()
    return delete_where(connection, now, *unplayed, rooms.c.flag_at.is_(None), ~in_a_tournament, limit=limit)


def delete_where(
    connection: Connection, now: float, *conditions: ColumnElement[bool], limit: int | None = None
) -> list[str]:
    # These are two statements, since SQLite has RETURNING only from 3.35 on.
    query = select(rooms.c.id, rooms.c.details).where(*conditions).limit(limit)
    found = {row.id: read_details(row.details) for row in connection.execute(query.with_for_update())}
    if found:
        connection.execute(delete(rooms).where(rooms.c.id.in_(found)))
        emit(connection, map(RoomDeleted, found))
    for room_id, details in found.items():
        previous_id, rematch_id = details.get("previous_id"), details.get("rematch_id")
        relink = partial(relinked, deleted=room_id, previous_id=previous_id, rematch_id=rematch_id)
        change_rooms(connection, [each for each in (previous_id, rematch_id) if each], relink, now, {})
    return list(found)
