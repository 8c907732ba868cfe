"""Storing changed rooms, and in the same transaction all that follows from the changes."""

from collections.abc import Sequence
from dataclasses import asdict
from operator import itemgetter

from sqlalchemy import Connection, bindparam, insert, update

from app.rooms.news import news_of
from app.rooms.room import Room
from app.store import desks, games, outbox, results, series
from app.store.database import is_shared
from app.store.notices import announce
from app.store.rows import Write, all_columns, changing_columns
from app.store.schema import chat, rooms
from app.store.tournaments.results import note_ends

_UPDATE = update(rooms).where(rooms.c.id == bindparam("room_id"), rooms.c.version == bindparam("expected"))


class Outdated(Exception):
    """The stored room is no longer the one that was changed."""


def store(connection: Connection, writes: Sequence[Write]) -> dict[str, Room]:
    """Gives the rooms that were stored with more than they came with, such as new ratings."""
    eventful = [write for write in writes if write.is_eventful]
    # First, since a host's command also locks the tournament before its rooms.
    note_ends(connection, eventful)
    amended = results.settle(connection, eventful) if eventful else {}
    if amended:
        writes = [Write(before, amended.get(after.id, after)) for before, after in writes]
    _store_rooms(connection, writes)
    if eventful:
        desks.keep_members(connection, eventful)
        games.keep_seats(connection, eventful)
    said = [
        {"room_id": after.id, **asdict(line)}
        for before, after in writes
        if not before or after.said > before.said
        for line in after.chat
        if not before or line.number > before.said
    ]
    if said:
        connection.execute(insert(chat), said)
    if news := [each for before, after in writes for each in news_of(before, after)]:
        outbox.add(connection, news)
    if writes and is_shared(connection.engine):
        announce(connection, "changed", [(room.id, room.version) for _, room in writes])
    return amended


def _store_rooms(connection: Connection, writes: Sequence[Write]) -> None:
    if new := [all_columns(after) for before, after in writes if not before]:
        connection.execute(insert(rooms), new)
        for before, after in writes:
            if not before and after.prequel:
                series.add(connection, after.id, after.prequel)
    changed = [
        {"room_id": after.id, "expected": before.version, **changing_columns(after)}
        for before, after in writes
        if before
    ]
    # In one order everywhere, so that two processes can't each hold a row that the other wants.
    changed.sort(key=itemgetter("room_id"))
    if changed and connection.execute(_UPDATE, changed).rowcount != len(changed):
        raise Outdated
