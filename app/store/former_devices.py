"""Whom each device acted for lately. A block or a ban follows a device through "Not you?" by this."""

import time

from sqlalchemy import ColumnElement, CompoundSelect, Connection, Table, delete, select, union

from app.rooms.clock import DAY
from app.store import blocks
from app.store.database import upsert
from app.store.schema import banned_devices, devices, former_devices, reported_devices

KEPT_DAYS = 30


def note(connection: Connection, leaving: ColumnElement[bool]) -> None:
    """Call it before devices stop acting for their person."""
    for device, person in connection.execute(select(devices.c.hash, devices.c.person).where(leaving)).all():
        left = {"left_at": time.time()}
        adding = upsert(connection, former_devices).values(hash=device, person=person, **left)
        connection.execute(adding.on_conflict_do_update(index_elements=["hash", "person"], set_=left))


def and_present(person: str | None) -> CompoundSelect[str]:
    return union(
        *(select(table.c.hash).where(table.c.person == person) for table in (devices, former_devices))
    )


def carry_over(connection: Connection, device: str, successor: str) -> None:
    """Give a browser's new cookie the past of its old one, which keeps it too in case the reply is lost."""
    for table in (former_devices, banned_devices, reported_devices):
        _copy(connection, table, table.c.hash == device, hash=successor)


def hand_over(connection: Connection, person: str, target: str) -> None:
    _copy(connection, former_devices, former_devices.c.person == person, person=target)
    connection.execute(delete(former_devices).where(former_devices.c.person == person))


def _copy(connection: Connection, table: Table, which: ColumnElement[bool], **changed: str) -> None:
    if rows := [{**row, **changed} for row in connection.execute(select(table).where(which)).mappings()]:
        connection.execute(upsert(connection, table).on_conflict_do_nothing(), rows)


def delete_expired(connection: Connection) -> None:
    is_old = former_devices.c.left_at < time.time() - KEPT_DAYS * DAY
    connection.execute(delete(former_devices).where(is_old, ~blocks.leads_to_a_block()))
