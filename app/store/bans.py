"""Bans. One is named after the person on whom it fell, and covers whoever their devices become."""

from collections.abc import Sequence
from contextlib import suppress

from sqlalchemy import ColumnElement, Connection, delete, select, union, update

from app.people.codes import is_person_id
from app.people.person import Person
from app.refusals import NotFound
from app.rooms import challenges, listing
from app.rooms.reports import Report
from app.rooms.room import Room
from app.store import followups, inboxes
from app.store.database import upsert
from app.store.events import DeviceChanged, emit
from app.store.followups import Followup, Kind
from app.store.people import change, fetch_merged_too, lock_people, person_from
from app.store.rooms import change_rooms
from app.store.schema import (
    banned_devices,
    bots_online,
    devices,
    former_devices,
    people,
    reported_devices,
    seekers,
)


def _ban_of(connection: Connection, person: str) -> str | None:
    return connection.execute(select(people.c.ban).where(people.c.id == person)).scalar()


def ban(connection: Connection, person_id: str) -> None:
    person = fetch_merged_too(connection, person_id)
    name = _cover(connection, person.id, person.id)
    left = select(former_devices.c.hash).where(former_devices.c.person == person.id)
    _ban_devices(connection, list(connection.scalars(left)), name)


def _cover(connection: Connection, person: str, name: str) -> str:
    """Put the person under a ban, unless they are under one already, and return its name."""
    lock_people(connection, [person])
    change(connection, person, ban=(name := _ban_of(connection, person) or name))
    for table in (seekers, bots_online):
        connection.execute(delete(table).where(table.c.person == person))
    _reconnect(connection, people.c.id == person)
    followups.begin(connection, Followup(Kind.BAN, person, person))
    return name


def withdraw_some(connection: Connection, followup: Followup, now: float) -> bool:
    """Take a banned person's games off the home page, and end their challenges."""
    if not (person := followup.target):
        return False

    def withdrawn(room: Room, now: float) -> Room:
        return listing.unlisted(challenges.call_off(room, now, person))

    room_ids = followups.next_of(connection, followup, inboxes.rooms_in(connection, person))
    change_rooms(connection, room_ids, withdrawn, now, {})
    return bool(room_ids)


def ban_reported(connection: Connection, report: Report) -> None:
    """Ban the person if they are still here, and the devices that they had, whomever those act for now."""
    with suppress(NotFound):
        ban(connection, report.person or "")
    name = (report.person and _ban_of(connection, report.person)) or report.id
    hashes = list(
        connection.scalars(select(reported_devices.c.hash).where(reported_devices.c.report == report.id))
    )
    _ban_devices(connection, hashes, name)


def _ban_devices(connection: Connection, hashes: list[str], name: str) -> None:
    """Somebody who has only these devices is banned with them. Anybody else has borrowed one."""
    _list_devices(connection, [(device, name) for device in hashes])
    emit(connection, map(DeviceChanged, hashes))
    owners = set(connection.scalars(select(devices.c.person).where(devices.c.hash.in_(hashes))))
    elsewhere = select(devices.c.person).where(devices.c.person.in_(owners), devices.c.hash.not_in(hashes))
    for person in sorted(owners.difference(connection.scalars(elsewhere))):
        _cover(connection, person, name)


def reports_to_ban_by(connection: Connection) -> set[str]:
    """Find the reports that lead to a device which is not yet banned."""
    is_banned = reported_devices.c.hash.in_(select(banned_devices.c.hash))
    return set(connection.scalars(select(reported_devices.c.report).where(~is_banned)))


def lift(connection: Connection, person_id: str) -> None:
    """It takes the ban's name, or the id of anybody whom it covers."""
    name = (_ban_of(connection, person_id) or person_id) if is_person_id(person_id) else ""
    if name not in everybody(connection):
        person = fetch_merged_too(connection, person_id).id
        theirs = select(banned_devices.c.ban).join(devices, devices.c.hash == banned_devices.c.hash)
        name = (
            _ban_of(connection, person) or connection.scalar(theirs.where(devices.c.person == person)) or ""
        )
    listed = select(banned_devices.c.hash).where(banned_devices.c.ban == name)
    _reconnect(connection, (people.c.ban == name) | devices.c.hash.in_(listed))
    connection.execute(update(people).where(people.c.ban == name).values(ban=None))
    connection.execute(delete(banned_devices).where(banned_devices.c.ban == name))


def _reconnect(connection: Connection, whose: ColumnElement[bool]) -> None:
    """Their open pages connect again, and so learn of it."""
    hashes = connection.scalars(select(devices.c.hash).join(people).where(whose))
    emit(connection, map(DeviceChanged, hashes))


def everybody(connection: Connection) -> dict[str, list[Person]]:
    """List each ban with the people whom it covers. There are none if they had themselves forgotten."""
    names = union(select(banned_devices.c.ban), select(people.c.ban).where(people.c.ban.is_not(None)))
    found: dict[str, list[Person]] = {name: [] for name in sorted(connection.scalars(names))}
    for row in connection.execute(select(people).where(people.c.ban.is_not(None), ~people.c.gone)):
        found.setdefault(row.ban, []).append(person_from(row))
    return found


def of_device(connection: Connection, device: str) -> str | None:
    return connection.execute(select(banned_devices.c.ban).where(banned_devices.c.hash == device)).scalar()


def keep_with_devices(connection: Connection, leaving: ColumnElement[bool]) -> None:
    """Call it before devices stop acting for their person."""
    query = select(devices.c.hash, people.c.ban).join(people).where(leaving, people.c.ban.is_not(None))
    _list_devices(connection, connection.execute(query).all())


def _list_devices(connection: Connection, banned: Sequence[tuple[str, str | None]]) -> None:
    if rows := [{"hash": device, "ban": name} for device, name in banned]:
        connection.execute(upsert(connection, banned_devices).on_conflict_do_nothing(), rows)


def hand_over(connection: Connection, person: str, target: str) -> None:
    """Two bans become one, so that lifting it lifts both."""
    if not (theirs := _ban_of(connection, person)):
        return
    kept = _ban_of(connection, target) or theirs
    for table in (people, banned_devices):
        connection.execute(update(table).where(table.c.ban == theirs).values(ban=kept))
    _cover(connection, target, kept)
