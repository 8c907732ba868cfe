"""Storing changes to rooms, and in the same transaction all that follows from them.

`save` is the only function that stores a room or its chat.
"""

from collections.abc import Collection, Mapping, Sequence
from contextlib import suppress
from functools import partial
from operator import itemgetter

from sqlalchemy import Connection, bindparam, insert, select, update

from app.refusals import Damaged
from app.rooms.changes import Change, Command, apply
from app.rooms.chat import edited
from app.rooms.notifications import notifications_for
from app.rooms.rematch import noting_its_listing
from app.rooms.room import LineEdit, Room
from app.store import chat, games, inboxes, outbox, queries, results, series
from app.store.database import in_lock_order
from app.store.events import GameEnded, RoomChanged, emit
from app.store.rows import all_columns, changing_columns
from app.store.schema import rooms
from app.store.tournaments.results import record_results

_UPDATE = update(rooms).where(rooms.c.id == bindparam("room_id"), rooms.c.version == bindparam("expected"))


class Outdated(Exception):
    """The stored room is no longer the one that was changed."""


def save(
    connection: Connection, changes: Sequence[Change], edit_line: LineEdit | None = None
) -> dict[str, Room]:
    """Return the rooms as they were stored, which may be with new ratings."""
    if personal := [change for change in changes if change.affects_people]:
        # This comes first, since a host's command also locks the tournament before its rooms.
        record_results(connection, personal)
        amended = results.settle(connection, personal)
        changes = [Change(before, amended.get(after.id, after)) for before, after in changes]
    _save_rows(connection, changes)
    if personal:
        inboxes.save_members(connection, personal)
        games.save_seats(connection, personal)
    chat.add_new(connection, changes)
    if edit_line:
        chat.edit(connection, [room.id for _, room in changes if room.chat_count], edit_line)
    outbox.add(connection, [each for change in changes for each in notifications_for(change)])
    emit(connection, (RoomChanged(room.id, room.version, room, is_ours=True) for _, room in changes))
    for room in (change.after for change in personal if change.ends):
        if result := room.result:
            emit(
                connection,
                [GameEnded(room.id, room.ply, result.reason, result.winner, room.people, is_ours=True)],
            )
    for before, room in personal:
        if before and room.previous_id and before.is_listed != room.is_listed:
            note = partial(noting_its_listing, rematch=room)
            change_rooms(connection, [room.previous_id], note, room.active_at, {})
    return {room.id: room for _, room in changes}


def change_rooms(
    connection: Connection,
    room_ids: Collection[str],
    command: Command,
    now: float,
    known: Mapping[str, Room],
    edit_line: LineEdit | None = None,
) -> None:
    """Apply a command to rooms as part of a larger transaction, such as a merge or a host's command."""

    def whole(room: Room, now: float) -> Room:
        return edited(command(room, now), edit_line) if edit_line else command(room, now)

    locked = lock_rooms(connection, room_ids, known)
    save(connection, [change for room in locked.values() for change in apply(room, whole, now)], edit_line)
    if edit_line and (damaged := set(room_ids) - set(locked)):
        chat.edit(connection, damaged, edit_line)


def lock_rooms(
    connection: Connection, room_ids: Collection[str], known: Mapping[str, Room]
) -> dict[str, Room]:
    """Damaged rooms are left out. The moves that a room shares with its `known` version are not replayed."""
    query = (
        select(rooms)
        .where(rooms.c.id.in_(room_ids))
        .order_by(in_lock_order(rooms.c.id))
        .with_for_update(key_share=True)
    )
    locked = {}
    for row in connection.execute(query).mappings().all() if room_ids else ():
        with suppress(Damaged):
            locked[row["id"]] = queries.with_chat(connection, row).room(known.get(row["id"]))
    return locked


def _save_rows(connection: Connection, changes: Sequence[Change]) -> None:
    if new := [after for before, after in changes if not before]:
        connection.execute(insert(rooms), [all_columns(room) for room in new])
    for room in new:
        if room.previous_id:
            series.add(connection, room.id, room.previous_id)
    changed = [
        {"room_id": after.id, "expected": before.version, **changing_columns(after)}
        for before, after in changes
        if before
    ]
    # Every process updates in the same order, so that two can't each hold a row that the other wants.
    changed.sort(key=itemgetter("room_id"))
    if changed and connection.execute(_UPDATE, changed).rowcount != len(changed):
        raise Outdated
