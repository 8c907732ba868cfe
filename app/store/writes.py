"""The statements that store changed rooms."""

from collections.abc import Sequence
from dataclasses import asdict
from operator import itemgetter
from typing import NamedTuple

from sqlalchemy import Connection, bindparam, delete, insert, update

from app.rooms.room import Room
from app.store import series
from app.store.database import is_shared
from app.store.notices import announce
from app.store.rows import all_columns, changing_columns
from app.store.schema import chat, members, rooms

_UPDATE = update(rooms).where(rooms.c.id == bindparam("room_id"), rooms.c.version == bindparam("expected"))


class Write(NamedTuple):
    before: Room | None
    after: Room


class Outdated(Exception):
    """The stored room is no longer the one that was changed."""


def store(connection: Connection, writes: Sequence[Write]) -> None:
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
    joined = [
        {"holder": holder, "room_id": after.id}
        for before, after in writes
        if not before or before.players is not after.players
        for holder in after.members - (before.members if before else set())
    ]
    if joined:
        connection.execute(insert(members), joined)
    for before, after in writes:
        if before and before.players is not after.players and (left := before.members - after.members):
            connection.execute(
                delete(members).where(members.c.room_id == after.id, members.c.holder.in_(left))
            )
    said = [
        {"room_id": after.id, **asdict(line)}
        for before, after in writes
        if not before or after.said > before.said
        for line in after.chat
        if not before or line.number > before.said
    ]
    if said:
        connection.execute(insert(chat), said)
    if writes and is_shared(connection.engine):
        with_newcomers = {row["room_id"] for row in joined}
        announce(
            connection, "changed", [(room.id, room.version, room.id in with_newcomers) for _, room in writes]
        )
