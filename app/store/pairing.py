"""The queue behind "Play now"."""

from collections.abc import Callable
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Double, bindparam, delete, func, insert, select, update

from app.people.person import Person
from app.people.ratings import Rating
from app.rooms.changes import create
from app.rooms.room import Room
from app.store.blocks import has_blocked
from app.store.database import is_shared
from app.store.people import person_from
from app.store.rooms import save
from app.store.schema import entries, people, rooms, seats, seekers

QUEUED_FOR = 10.0
_LOCK = int.from_bytes(b"pair")


class Search(NamedTuple):
    is_on: bool = False
    room_id: str | None = None
    """Their game, once they are paired."""
    has_company: bool = False
    """Whether somebody is searching whom they could play, if neither were busy."""


def seek(
    connection: Connection,
    person: Person,
    now: float,
    room_for: Callable[[Person, Person], Room],
    join: bool,
    busy: bool | None,
) -> Search:
    """Without `join`, nobody is added to the queue.

    Whoever is `busy` plays the computer meanwhile, and is never paired. `None` leaves that as it is.
    """
    if paired := _take_the_lock(connection, person.id):
        return Search(True, paired)
    own = seekers.c.person == person.id
    renewed = update(seekers).values(asked_at=now, is_busy=seekers.c.is_busy if busy is None else busy)
    is_busy = connection.scalar(renewed.where(own, seekers.c.room_id.is_(None)).returning(seekers.c.is_busy))
    if is_busy is None:
        if not join:
            return Search()
        connection.execute(delete(seekers).where(own))
        row = {"person": person.id, "since": now, "asked_at": now}
        connection.execute(insert(seekers), row | {"is_busy": (is_busy := bool(busy))})
    start = Rating().value
    gap = func.abs(func.coalesce(people.c.rating, start) - (person.rating.value if person.rating else start))
    others = (
        select(people, seekers.c.is_busy)
        .join(seekers)
        .where(~own, _is_waiting(now))
        .where(~has_blocked(person.id, people.c.id), ~has_blocked(people.c.id, person.id))
        .where(~_is_in_a_round(person.id), ~_is_in_a_round(people.c.id))
    )
    other = connection.execute(others.order_by(seekers.c.is_busy, gap, seekers.c.since).limit(1)).first()
    if is_busy or not other or other.is_busy:
        return Search(True, has_company=other is not None)
    room = room_for(person, person_from(other))
    save(connection, [create(room)])
    connection.execute(update(seekers).where(seekers.c.person.in_(room.people)).values(room_id=room.id))
    return Search(True, room.id)


def waiting(connection: Connection, now: float) -> frozenset[str]:
    return frozenset(connection.scalars(_WAITING, {"now": now}))


def is_searching_meanwhile(connection: Connection, person: str, now: float) -> bool:
    own = select(seekers).where(seekers.c.person == person, seekers.c.is_busy, _is_waiting(now))
    return connection.execute(own).first() is not None


def _is_waiting(now: float | ColumnElement[float]) -> ColumnElement[bool]:
    return seekers.c.room_id.is_(None) & (seekers.c.asked_at >= now - QUEUED_FOR)


def _is_in_a_round(person: object) -> ColumnElement[bool]:
    """Whether a tournament's game waits for them, on a device or on wood. It takes an id, or a column."""
    on_a_device = select(seats).where(
        seats.c.person == person, seats.c.status == "playing", seats.c.in_tournament
    )
    on_wood = select(entries).where(
        entries.c.person == person, ~entries.c.is_over, entries.c.called_to.is_not(None)
    )
    return on_a_device.exists() | on_wood.exists()


# Every home page asks this, so it is built once.
_WAITING = (
    select(seekers.c.person)
    .where(_is_waiting(bindparam("now", type_=Double)), ~_is_in_a_round(seekers.c.person))
    .limit(20)
)


def leave(connection: Connection, person: str) -> str | None:
    """Leave the queue. If they were paired first, return their game."""
    if not (paired := _take_the_lock(connection, person)):
        connection.execute(delete(seekers).where(seekers.c.person == person))
    return paired


def _take_the_lock(connection: Connection, person: str) -> str | None:
    """Let one process pair at a time. Return the game that the person was paired for, while it is on."""
    if is_shared(connection.engine):
        connection.execute(select(func.pg_advisory_xact_lock(_LOCK)))
    query = select(rooms.c.id).join(seekers, seekers.c.room_id == rooms.c.id)
    paired: str | None = connection.scalar(
        query.where(seekers.c.person == person, rooms.c.status == "playing")
    )
    return paired


def delete_lapsed(connection: Connection, before: float) -> None:
    is_on = select(rooms).where(rooms.c.id == seekers.c.room_id, rooms.c.status == "playing").exists()
    connection.execute(delete(seekers).where(seekers.c.asked_at < before, ~is_on))
