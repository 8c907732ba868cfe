"""Each person's games, the latest first."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, false, select, tuple_, update

from app.people.codes import is_person_id
from app.rooms.changes import Change
from app.rooms.room import Room, Status
from app.store.database import upsert
from app.store.schema import members, rooms, seats

_ONE = seats.c.person == bindparam("whose"), seats.c.room_id == bindparam("room")
_LEAVE, _CHANGE = delete(seats).where(*_ONE), update(seats).where(*_ONE)


class Cursor(NamedTuple):
    """Where a page of a list ended. The next page goes on from there, however the list has grown."""

    at: int
    room_id: str


class GameFilter(NamedTuple):
    person: str
    viewer: str | None
    status: Status | None = None
    opponent: str | None = None
    after: Cursor | None = None
    public_too: bool = True
    """Whether the viewer gets the listed games in which they did not play."""


def save_seats(connection: Connection, changes: Sequence[Change]) -> None:
    taken, left, changed, now = [], [], [], time.time_ns() // 1000
    for before, after in changes:
        were, are = _seated(before) if before else set(), _seated(after)
        is_public = after.is_listed
        row = {"room_id": after.id, "at": now, "status": after.status}
        row["in_tournament"] = not after.terms.public_names
        taken += [row | {"person": one, "public": is_public and one in after.people} for one in are - were]
        left += [{"whose": person, "room": after.id} for person in were - are]
        if before and (before.status, before.visibility) != (after.status, after.visibility):
            changed += [
                {
                    "whose": one,
                    "room": after.id,
                    "status": after.status,
                    "public": is_public and one in after.people,
                }
                for one in were & are
            ]
    # A merge has already moved its person's rows, to keep the order of their history.
    take = upsert(connection, seats).on_conflict_do_nothing()
    for statement, rows in ((take, taken), (_LEAVE, left), (_CHANGE, changed)):
        if rows:
            connection.execute(statement, rows)


def _seated(room: Room) -> set[str]:
    """A room that closed before it was full was nobody's game."""
    return set() if room.result and room.empty_seats else set(filter(is_person_id, room.holders))


def read(connection: Connection, wanted: GameFilter, limit: int) -> tuple[dict[str, int], Cursor | None]:
    """Return the rooms' ids with their versions, and where the next page begins."""
    query = (
        select(seats.c.at, seats.c.room_id, rooms.c.version)
        .join(rooms)
        .where(seats.c.person == wanted.person)
    )
    if wanted.viewer != wanted.person:
        shown = seats.c.public & (seats.c.status != "waiting") if wanted.public_too else false()
        query = query.where(shown | _played_by(wanted.viewer) if wanted.viewer else shown)
    # A tournament game in either list would link a pupil's name to a profile.
    if wanted.viewer != wanted.person or wanted.opponent:
        query = query.where(~seats.c.in_tournament)
    if wanted.status:
        query = query.where(seats.c.status == wanted.status)
    if wanted.opponent:
        query = query.where(_played_by(wanted.opponent), seats.c.person != wanted.opponent)
    if wanted.after:
        query = query.where(tuple_(seats.c.at, seats.c.room_id) < tuple(wanted.after))
    rows = connection.execute(
        query.order_by(seats.c.at.desc(), seats.c.room_id.desc()).limit(limit + 1)
    ).all()
    end = Cursor(rows[limit - 1].at, rows[limit - 1].room_id) if len(rows) > limit else None
    return {row.room_id: row.version for row in rows[:limit]}, end


def _played_by(person: str) -> ColumnElement[bool]:
    other = seats.alias()
    return select(other).where(other.c.person == person, other.c.room_id == seats.c.room_id).exists()


def imported_by(connection: Connection, person: str) -> dict[str, int]:
    """Return the rooms' ids with their versions, the latest first."""
    query = (
        select(rooms.c.id, rooms.c.version)
        .join(members)
        .where(members.c.holder == person, members.c.reason == "imported")
        .order_by(members.c.reason_at.desc())
    )
    return dict(connection.execute(query).tuples().all())
