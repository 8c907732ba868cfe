"""A room as a record, and a record as a room."""

from datetime import UTC, tzinfo

from app.access import Shown
from app.rooms.room import Player, Room
from app.rooms.terms import Terms
from pylos.records.record import Record
from pylos.rules.game import Outcome, Reason

UNFINISHED = Outcome(None, Reason.UNFINISHED)


def record_of(room: Shown, zone: tzinfo = UTC) -> Record:
    names = tuple(player.name if player else "" for player in room.players)
    return Record(room.history, names, room.date_in(zone), None if room.result == UNFINISHED else room.result)


def replay_room(room_id: str, record: Record, now: float, owner: str | None = None) -> Room:
    """Makes a finished room from a record. Nobody holds its seats."""
    return Room(
        room_id,
        record.history,
        tuple(Player(name, ()) for name in record.names),
        "unlisted",
        now,
        date=record.date,
        host=owner,
        host_person=owner,
        terms=Terms(imported=True),
        start_ply=record.history.ply,
        ending=None if record.history.outcome else record.result or UNFINISHED,
    )
