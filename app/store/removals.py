"""Deleting rooms. Their members and chat go with them."""

import json
from typing import Any

from sqlalchemy import ColumnElement, Connection, delete, select, update

from app.store.notices import tell
from app.store.schema import matches, rooms
from app.store.tournaments.results import note_deleted


def delete_room(connection: Connection, room_id: str) -> bool:
    note_deleted(connection, [room_id])
    return bool(_delete(connection, rooms.c.id == room_id))


def delete_unplayed(connection: Connection, idle_since: float, limit: int) -> list[str]:
    unplayed = rooms.c.status.in_(("waiting", "playing")), rooms.c.turns == 0, rooms.c.active_at < idle_since
    in_a_tournament = select(matches).where(matches.c.room_id == rooms.c.id).exists()
    return _delete(connection, *unplayed, rooms.c.flag_at.is_(None), ~in_a_tournament, limit=limit)


def _delete(connection: Connection, *conditions: ColumnElement[bool], limit: int = 1) -> list[str]:
    # Two statements, since SQLite has RETURNING only from 3.35 on.
    query = select(rooms.c.id, rooms.c.details).where(*conditions).limit(limit)
    found = dict(connection.execute(query.with_for_update()).all())
    if found:
        connection.execute(delete(rooms).where(rooms.c.id.in_(found)))
        tell(connection, "deleted", found)
    for details in map(_read, found.values()):
        prequel, sequel = details.get("prequel"), details.get("sequel")
        # Without a game after it, the one before may have another rematch.
        _relink(
            connection,
            prequel,
            {"sequel": sequel} if sequel else {"sequel": None, "offer": None, "asked": []},
        )
        _relink(connection, sequel, {"prequel": prequel})
    return list(found)


def _relink(connection: Connection, room_id: str | None, links: dict[str, Any]) -> None:
    own = rooms.c.id == room_id
    row = (
        room_id
        and connection.execute(select(rooms.c.version, rooms.c.details).where(own).with_for_update()).first()
    )
    if row and (details := _read(row.details)):
        relinked = json.dumps(details | links, separators=(",", ":"))
        connection.execute(update(rooms).where(own).values(version=row.version + 1, details=relinked))
        tell(connection, "changed", [(room_id, row.version + 1)])


def _read(details: str) -> dict[str, Any]:
    """A damaged room can be deleted too."""
    try:
        return dict(json.loads(details))
    except (ValueError, TypeError):
        return {}
