"""Reading rooms."""

from sqlalchemy import Connection, RowMapping, bindparam, select

from app.rooms.chat import KEPT
from app.rooms.room import ChatMessage, Room
from app.store.rows import StoredRoom, read_details
from app.store.schema import COMPUTERS_TURN, chat, rooms

Versions = dict[str, int]
"""Room ids, in order, each with its stored version."""

_ROOM = select(rooms).where(rooms.c.id == bindparam("id"))
_VERSIONS = select(rooms.c.id, rooms.c.version).where(rooms.c.id.in_(bindparam("ids", expanding=True)))


def fetch(connection: Connection, room_id: str, known: Room | None = None) -> StoredRoom | Room | None:
    """Return `known` itself if that is what is stored."""
    row = connection.execute(_ROOM, {"id": room_id}).mappings().first()
    if row is None:
        return None
    return known if known and known.version == row["version"] else with_chat(connection, row)


def fetch_without_chat(connection: Connection, room_ids: list[str]) -> list[StoredRoom]:
    rows = connection.execute(select(rooms).where(rooms.c.id.in_(room_ids))).mappings()
    return [StoredRoom(row, read_details(row["details"])) for row in rows]


def with_chat(connection: Connection, row: RowMapping) -> StoredRoom:
    details = read_details(row["details"])
    if not (count := details.get("chat_count")):
        return StoredRoom(row, details)
    # A message that came after the room was read belongs to its next version.
    latest = (
        select(chat.c.number, chat.c.seat, chat.c.name, chat.c.text, chat.c.person, chat.c.at)
        .where(chat.c.room_id == row["id"], chat.c.number <= count)
        .order_by(chat.c.number.desc())
        .limit(KEPT)
    )
    speakers = (chat.c.seat.is_(None), chat.c.seat.is_not(None))
    messages = [ChatMessage(*each) for who in speakers for each in connection.execute(latest.where(who))]
    return StoredRoom(row, details, tuple(sorted(messages, key=lambda message: message.number)))


def out_of_time(connection: Connection, now: float, excluded: set[str], limit: int) -> list[str]:
    """The latest come first, so that a backlog of old deadlines doesn't hold up a watched game."""
    query = select(rooms.c.id).where(rooms.c.flag_at <= now, rooms.c.id.not_in(excluded))
    return list(connection.scalars(query.order_by(rooms.c.flag_at.desc()).limit(limit)))


def versions(connection: Connection, room_ids: list[str]) -> Versions:
    batches = (room_ids[start : start + 500] for start in range(0, len(room_ids), 500))
    return {row.id: row.version for ids in batches for row in connection.execute(_VERSIONS, {"ids": ids})}


def waiting_for_computer(connection: Connection, before: float, limit: int) -> list[tuple[str, float]]:
    """Return the latest first, each with the time when it began to wait."""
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
