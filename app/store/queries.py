"""Reading rooms."""

import re
from typing import NamedTuple

from sqlalchemy import Connection, RowMapping, bindparam, select

from app.rooms.chat import KEPT
from app.rooms.room import Line, Room
from app.store.rows import plies_to_replay, room_from
from app.store.schema import COMPUTERS_TURN, chat, rooms

Versions = dict[str, int]
"""Room ids, in order, each with its stored version."""

_HAS_CHAT = re.compile('"said":[1-9]')
_ROOM = select(rooms).where(rooms.c.id == bindparam("id"))


class Stored(NamedTuple):
    """A room as it was read. Its moves have yet to be replayed, which needs no connection."""

    row: RowMapping
    chat: tuple[Line, ...]

    def plies_beyond(self, known: Room | None) -> int:
        return plies_to_replay(self.row, known)

    def room(self, known: Room | None = None) -> Room:
        return room_from(self.row, self.chat, known)


def fetch(connection: Connection, room_id: str, known: Room | None = None) -> Stored | Room | None:
    """`known` itself, if that is what is stored."""
    row = connection.execute(_ROOM, {"id": room_id}).mappings().first()
    if row is None:
        return None
    if known and known.version == row["version"]:
        return known
    return Stored(row, _chat_of(connection, room_id) if _HAS_CHAT.search(row["details"]) else ())


def fetch_all(connection: Connection, room_ids: list[str]) -> list[Stored]:
    """Without their chat."""
    return [
        Stored(row, ())
        for row in connection.execute(select(rooms).where(rooms.c.id.in_(room_ids))).mappings()
    ]


def _chat_of(connection: Connection, room_id: str) -> tuple[Line, ...]:
    latest = (
        select(chat.c.number, chat.c.seat, chat.c.name, chat.c.text, chat.c.person, chat.c.at)
        .where(chat.c.room_id == room_id)
        .order_by(chat.c.number.desc())
        .limit(KEPT)
    )
    speakers = (chat.c.seat.is_(None), chat.c.seat.is_not(None))
    lines = [Line(*row) for who in speakers for row in connection.execute(latest.where(who))]
    return tuple(sorted(lines, key=lambda line: line.number))


def flags_before(connection: Connection, moment: float) -> list[tuple[str, float]]:
    return [
        tuple(row)
        for row in connection.execute(select(rooms.c.id, rooms.c.flag_at).where(rooms.c.flag_at < moment))
    ]


def versions(connection: Connection, room_ids: list[str]) -> Versions:
    query = select(rooms.c.id, rooms.c.version)
    batches = (room_ids[start : start + 500] for start in range(0, len(room_ids), 500))
    return {
        row.id: row.version for ids in batches for row in connection.execute(query.where(rooms.c.id.in_(ids)))
    }


def waiting_for_computer(connection: Connection, before: float, limit: int) -> list[tuple[str, float]]:
    """The latest first, each with when it began to wait."""
    query = select(rooms.c.id, rooms.c.active_at).where(COMPUTERS_TURN, rooms.c.active_at < before)
    return [tuple(row) for row in connection.execute(query.order_by(rooms.c.active_at.desc()).limit(limit))]


def idle_games(connection: Connection, idle_since: float) -> list[str]:
    idle = (
        rooms.c.status == "playing",
        rooms.c.active_at < idle_since,
        rooms.c.flag_at.is_(None),
        rooms.c.turns > 0,
    )
    return list(connection.scalars(select(rooms.c.id).where(*idle)))


def ping(connection: Connection) -> None:
    connection.execute(select(rooms.c.id).limit(1)).all()
