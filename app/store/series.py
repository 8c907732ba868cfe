"""Rematches, and the series that they form."""

from sqlalchemy import ColumnElement, Connection, func, insert, select

from app.store.schema import rematches, rooms


def add(connection: Connection, room_id: str, previous_id: str) -> None:
    before = select(rematches.c.series, rematches.c.number).where(rematches.c.room_id == previous_id)
    series, number = connection.execute(before).first() or (previous_id, 0)
    connection.execute(insert(rematches), {"room_id": room_id, "series": series, "number": number + 1})


def latest(connection: Connection, room_id: str) -> str:
    query = select(rematches.c.room_id).where(rematches.c.series == _series(room_id))
    return connection.scalar(query.order_by(rematches.c.number.desc()).limit(1)) or room_id


def games_of(connection: Connection, room_id: str) -> list[str]:
    """List the room and every other game of its series."""
    games = named(connection, name_of(connection, room_id))
    return games if room_id in games else []


def name_of(connection: Connection, room_id: str) -> str:
    """A series goes by the id of its first game, even once that is deleted."""
    return str(connection.scalar(select(_series(room_id))))


def named(connection: Connection, name: str) -> list[str]:
    first = select(rooms.c.id).where(rooms.c.id == name)
    later = select(rematches.c.room_id).where(rematches.c.series == name)
    return [*connection.scalars(first), *connection.scalars(later.order_by(rematches.c.number))]


def _series(room_id: str) -> ColumnElement[str]:
    own = select(rematches.c.series).where(rematches.c.room_id == room_id)
    return func.coalesce(own.correlate(None).scalar_subquery(), room_id)
