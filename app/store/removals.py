"""Deleting rooms. Their members and chat go with them."""

from functools import partial
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, select

from app.rooms.clock import DAY
from app.rooms.rematch import relinked
from app.store import followups, series
from app.store.database import in_lock_order
from app.store.events import RoomDeleted, emit
from app.store.followups import Followup, Kind
from app.store.rooms import change_rooms
from app.store.rows import read_details
from app.store.schema import matches, rooms
from app.store.tournaments.results import record_deletion


class Unplayed(NamedTuple):
    kept_until: float
    """A slow game's room waits at least as long as one of its moves may take."""
    is_a_challenge: bool


def delete_room(connection: Connection, room_id: str, now: float) -> bool:
    record_deletion(connection, room_id, now)
    followups.ask_for_a_wipe(connection)
    return bool(delete_where(connection, now, rooms.c.id == room_id))


def begin_deleting_a_series(connection: Connection, room_id: str) -> str:
    """Return the follow-up's subject."""
    followups.begin(connection, Followup(Kind.DELETE_SERIES, first := series.name_of(connection, room_id)))
    return first


def delete_one_of_a_series(connection: Connection, followup: Followup, now: float) -> bool:
    """The latest game goes first, since it may be on."""
    if games := series.named(connection, followup.subject):
        delete_room(connection, games[-1], now)
    return len(games) > 1


def _is_unplayed(idle_since: float) -> ColumnElement[bool]:
    in_a_tournament = select(matches).where(matches.c.room_id == rooms.c.id).exists()
    is_idle = rooms.c.status.in_(("waiting", "playing")) & (rooms.c.active_at < idle_since)
    return is_idle & (rooms.c.turns == 0) & rooms.c.flag_at.is_(None) & ~in_a_tournament


def unplayed(connection: Connection, idle_since: float) -> dict[str, Unplayed]:
    query = select(rooms.c.id, rooms.c.status, rooms.c.active_at, rooms.c.details).where(
        _is_unplayed(idle_since)
    )
    found = {}
    for row in connection.execute(query):
        details = read_details(row.details)
        clock, terms = details.get("clock"), details.get("terms")
        is_a_challenge = bool(terms and terms.invited) and row.status == "waiting"
        found[row.id] = Unplayed(row.active_at + (clock.days if clock else 0) * DAY, is_a_challenge)
    return found


def delete_unplayed(connection: Connection, now: float, idle_since: float, room_ids: list[str]) -> list[str]:
    return delete_where(connection, now, rooms.c.id.in_(room_ids), _is_unplayed(idle_since))


def delete_where(connection: Connection, now: float, *conditions: ColumnElement[bool]) -> list[str]:
    # These are two statements, since SQLite has RETURNING only from 3.35 on.
    query = select(rooms.c.id, rooms.c.details).where(*conditions).order_by(in_lock_order(rooms.c.id))
    found = {row.id: read_details(row.details) for row in connection.execute(query.with_for_update())}
    if found:
        connection.execute(delete(rooms).where(rooms.c.id.in_(found)))
        emit(connection, map(RoomDeleted, found))
    for room_id, details in found.items():
        previous_id, rematch_id = details.get("previous_id"), details.get("rematch_id")
        is_listed = details.get("rematch_is_listed", False)
        relink = partial(
            relinked, deleted=room_id, previous_id=previous_id, rematch_id=rematch_id, is_listed=is_listed
        )
        change_rooms(connection, [each for each in (previous_id, rematch_id) if each], relink, now, {})
    return list(found)
