"""Taking a message or a name off the site, wherever it stands."""

from dataclasses import replace

from sqlalchemy import Connection, delete, select, union, update

from app.rooms.handover import unnamed
from app.rooms.room import ChatMessage
from app.store.events import DeviceChanged, emit
from app.store.rooms import change_rooms, lock_rooms
from app.store.schema import chat, devices, entries, members, people
from app.store.series import games_of


def remove_line(connection: Connection, room_id: str, line: ChatMessage, now: float) -> None:
    """A rematch has a copy of the chat, so the whole series is searched."""
    same = (
        chat.c.room_id.in_(games_of(connection, room_id)),
        chat.c.number == line.number,
        chat.c.text == line.text,
    )
    known = lock_rooms(connection, list(connection.scalars(select(chat.c.room_id).where(*same))), {})
    connection.execute(delete(chat).where(*same))
    # A new version makes every process read the chat again.
    change_rooms(connection, known, lambda room, _: replace(room), now, known)


def reset_own_name(connection: Connection, person: str, name: str) -> None:
    connection.execute(update(people).where(people.c.id == person, people.c.name == name).values(name=""))
    hashes = connection.scalars(select(devices.c.hash).where(devices.c.person == person))
    emit(connection, map(DeviceChanged, hashes))


def rooms_of(connection: Connection, person: str) -> list[str]:
    held = select(members.c.room_id).where(members.c.holder == person)
    return list(connection.scalars(union(held, select(chat.c.room_id).where(chat.c.person == person))))


def tournaments_of(connection: Connection, person: str) -> list[str]:
    return list(connection.scalars(select(entries.c.tournament_id).where(entries.c.person == person)))


def reset_name(
    connection: Connection, room_ids: list[str], name: str, person: str | None, now: float
) -> None:
    known = lock_rooms(connection, room_ids, {})
    theirs = chat.c.person.is_(None) | (chat.c.person == person)
    connection.execute(
        update(chat).where(chat.c.room_id.in_(known), chat.c.name == name, theirs).values(name="")
    )
    change_rooms(connection, known, lambda room, _: unnamed(room, person, name), now, known)
