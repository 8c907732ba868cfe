"""The devices that act for a person, and the codes and recovery links that add one."""

import time
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from app import codes
from app.codes import OneTimeCode
from app.people.devices import MAX_DEVICES, Device
from app.people.person import Person
from app.refusals import Conflict, NotFound
from app.store import bans, blocks, followups, former_devices, handovers, reports
from app.store import people as persons
from app.store.database import upsert
from app.store.events import DeviceChanged, emit
from app.store.followups import Followup, Kind
from app.store.schema import banned_devices, devices, links, members, merged_people, people
from pylos.text import Text

MAX_CODES = 5
THE_HOST = "host"
"""It stands for the device that made a code, if the site's host did."""

_OWNER = (
    select(
        people,
        devices.c.seen_at.label("used_at"),
        devices.c.label,
        devices.c.is_host,
        banned_devices.c.ban.label("its_ban"),
    )
    .select_from(people.join(devices).outerjoin(banned_devices, banned_devices.c.hash == devices.c.hash))
    .where(devices.c.hash == bindparam("hash"))
)


class Link(NamedTuple):
    """What a code or a recovery secret leads to."""

    person: Person
    made_by: str | None = None
    used_by: str | None = None


def owner(connection: Connection, device: str) -> tuple[Person, Device] | None:
    row = connection.execute(_OWNER, {"hash": device}).first()
    if not row:
        return None
    person = persons.person_from(row)
    if row.its_ban:
        person = replace(person, is_banned=True)
    if row.is_host:
        person = replace(person, reports_waiting=reports.count_waiting(connection))
    return person, Device(device, row.label, row.used_at)


def of(connection: Connection, person: str) -> list[Device]:
    query = select(devices.c.hash, devices.c.label, devices.c.seen_at).where(devices.c.person == person)
    return [Device(*row) for row in connection.execute(query.order_by(devices.c.seen_at.desc()))]


def register(connection: Connection, device: Device, person: Person, now: float) -> Person:
    """Add the person. If the other half of a double click has just made one, return that one."""
    persons.add(connection, person, now)
    if _attach(connection, device, person.id):
        if ban := bans.of_device(connection, device.hash):
            persons.change(connection, person.id, ban=ban)
        return replace(person, is_banned=bool(ban))
    connection.execute(delete(people).where(people.c.id == person.id))
    found = owner(connection, device.hash)
    return found[0] if found else register(connection, device, person, now)


def _attach(connection: Connection, device: Device, person: str) -> bool:
    row = {"hash": device.hash, "person": person, "label": device.label, "seen_at": time.time()}
    adding = upsert(connection, devices).on_conflict_do_nothing().execution_options(preserve_rowcount=True)
    emit(connection, [DeviceChanged(device.hash)])
    is_new = bool(connection.execute(adding, row).rowcount)
    blocks.follow_devices(connection, devices.c.hash == device.hash)
    return is_new


def note_use(connection: Connection, device: Device, person: str, now: float) -> None:
    persons.change(connection, person, seen_at=now)
    connection.execute(
        update(devices).where(devices.c.hash == device.hash).values(label=device.label, seen_at=time.time())
    )


def sign_out(connection: Connection, person: str, device: str) -> None:
    leaving = (devices.c.hash == device) & (devices.c.person == person)
    bans.keep_with_devices(connection, leaving)
    former_devices.note(connection, leaving)
    if connection.execute(delete(devices).where(leaving)).rowcount:
        connection.execute(delete(links).where(links.c.made_by == device, links.c.person == person))
        # A secret from before schema 0003 may be a seat's token too, and nothing tells which kind it is.
        if connection.execute(select(members).where(members.c.holder == device)).first():
            followups.begin(connection, Followup(Kind.HANDOVER, device, person))
        if of(connection, person) or connection.scalar(
            select(people.c.recovery).where(people.c.id == person)
        ):
            blocks.leave_with_a_device(connection, person)
        emit(connection, [DeviceChanged(device)])


def _code_from(row: Row[Any]) -> OneTimeCode[str]:
    return OneTimeCode(row.hash, row.person, row.until)


def add_code(connection: Connection, person: str, device: str, code: str, now: float) -> None:
    own = links.c.person == person
    stored = tuple(map(_code_from, connection.execute(select(links).where(own))))
    *kept, new = codes.issue(stored, code, person, now, at_most=MAX_CODES)
    connection.execute(delete(links).where(own, links.c.hash.not_in([each.hash for each in kept])))
    connection.execute(insert(links), {"hash": code, "person": person, "made_by": device, "until": new.until})


def delete_expired_codes(connection: Connection, now: float) -> None:
    connection.execute(delete(links).where(links.c.until < now))


def find_code(connection: Connection, code: str, now: float) -> Link:
    row = connection.execute(select(people, links).join(links).where(links.c.hash == code)).first()
    if not (row and codes.find([_code_from(row)], code, now)):
        raise no_such_code()
    return Link(persons.person_from(row), row.made_by, row.used_by)


def find_recovery(connection: Connection, secret: str) -> Link:
    merged = select(merged_people.c.person).where(merged_people.c.recovery == secret).scalar_subquery()
    row = connection.execute(
        select(people).where((people.c.recovery == secret) | (people.c.id == merged))
    ).first()
    if not row:
        raise NotFound("no_such_link", Text("This recovery link is incomplete, or has been replaced."))
    return Link(persons.person_from(row))


def use_code(connection: Connection, code: str, device: Device, now: float, merged: str | None) -> Person:
    unused = links.c.hash == code, links.c.used_by.is_(None)
    if not connection.execute(update(links).where(*unused).values(used_by=device.hash)).rowcount:
        raise no_such_code()
    return _join(connection, find_code(connection, code, now).person, device, now, merged)


def recover(connection: Connection, secret: str, device: Device, now: float, merged: str | None) -> Person:
    return _join(connection, find_recovery(connection, secret).person, device, now, merged)


def _join(connection: Connection, person: Person, device: Device, now: float, merged: str | None) -> Person:
    """Give the device to the person, and merge `merged` into them. Any other owner loses the device."""
    if merged and merged != person.id:
        if persons.fetch(connection, merged).bot != person.bot:
            raise Conflict("bot_and_human", Text("A bot and a human can't become one person."))
        handovers.merge(connection, merged, person.id, now)
    if (found := owner(connection, device.hash)) and found[0].id != person.id:
        sign_out(connection, found[0].id, device.hash)
    _attach(connection, device, person.id)
    others = [other for other in of(connection, person.id) if other.hash != device.hash]
    for oldest in others[MAX_DEVICES - 1 :]:
        sign_out(connection, person.id, oldest.hash)
    return person


def no_such_code() -> NotFound:
    return NotFound(
        "no_such_code",
        Text("That code is mistyped, used or expired. Check it, or make a new one on your other device."),
    )
