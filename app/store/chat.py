"""A room's lines of chat. Only `store/rooms.py` writes them, with a new version of their room."""

from collections.abc import Collection, Sequence
from dataclasses import asdict

from sqlalchemy import Connection, bindparam, delete, insert, select, update

from app.rooms.changes import Change
from app.rooms.room import ChatMessage, LineEdit
from app.store.schema import chat

_ONE = chat.c.room_id == bindparam("room"), chat.c.number == bindparam("line")
_REMOVE, _CHANGE = delete(chat).where(*_ONE), update(chat).where(*_ONE)


def add_new(connection: Connection, changes: Sequence[Change]) -> None:
    messages = [
        {"room_id": after.id, **asdict(message)}
        for before, after in changes
        for message in after.chat
        if not before or message.number > before.chat_count
    ]
    if messages:
        connection.execute(insert(chat), messages)


def edit(connection: Connection, room_ids: Collection[str], edit_line: LineEdit) -> None:
    """Edit every stored line, also those that are too old for their room to show."""
    removed, changed = [], []
    for room_id, *columns in connection.execute(select(chat).where(chat.c.room_id.in_(room_ids))).all():
        line = ChatMessage(*columns)
        own = {"room": room_id, "line": line.number}
        if (edited := edit_line(line)) is None:
            removed.append(own)
        elif edited != line:
            changed.append(own | {"name": edited.name, "person": edited.person})
    for statement, rows in ((_REMOVE, removed), (_CHANGE, changed)):
        if rows:
            connection.execute(statement, rows)


def rooms_with_lines_of(connection: Connection, person: str) -> list[str]:
    return list(connection.scalars(select(chat.c.room_id).where(chat.c.person == person).distinct()))
