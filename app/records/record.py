from datetime import UTC, tzinfo
from typing import NamedTuple

from app.rooms.room import Player, Room
from app.rules.game import Outcome, Reason
from app.rules.history import History

MAX_BYTES = 256 * 1024


class Record(NamedTuple):
    history: History
    names: tuple[str, ...]
    date: str
    result: Outcome | None


UNFINISHED = Outcome(None, Reason.UNFINISHED)


def record_of(room: Room, zone: tzinfo = UTC) -> Record:
    names = tuple(player.public_name if player else "" for player in room.players)
    return Record(room.history, names, room.date_in(zone), None if room.result == UNFINISHED else room.result)


def replay_room(room_id: str, record: Record, now: float) -> Room:
    """Makes a finished room from a record. Nobody holds its seats."""
    return Room(
        room_id,
        record.history,
        tuple(Player(name, ()) for name in record.names),
        "unlisted",
        now,
        date=record.date,
        start_ply=record.history.ply,
        ending=None if record.history.outcome else record.result or UNFINISHED,
    )
