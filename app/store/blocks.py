"""Blocks. One covers the person on whom it fell, and whoever the devices that they had now act for."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, bindparam, delete, select, update

from app.people.codes import new_person_id
from app.people.person import Blocks
from app.store.database import upsert
from app.store.events import BlocksChanged, PersonChanged, emit
from app.store.schema import blocks, devices, former_devices

_IS_DIRECT = blocks.c.origin.is_(None)
_INVOLVING = select(blocks.c.person, blocks.c.blocked).where(
    (blocks.c.person == bindparam("one")) | (blocks.c.blocked == bindparam("one"))
)


class Block(NamedTuple):
    handle: str
    name: str


def of(connection: Connection, person: str) -> Blocks:
    pairs = connection.execute(_INVOLVING, {"one": person}).all()
    return Blocks(
        frozenset(blocked for blocker, blocked in pairs if blocker == person),
        frozenset(blocker for blocker, blocked in pairs if blocked == person),
    )


def has_blocked(person: object, other: object) -> ColumnElement[bool]:
    """Each argument is an id, or a column of ids."""
    return select(blocks).where(blocks.c.person == person, blocks.c.blocked == other).exists()


def made_by(connection: Connection, person: str) -> list[Block]:
    query = select(blocks.c.handle, blocks.c.name).where(blocks.c.person == person, _IS_DIRECT)
    return [Block(*row) for row in connection.execute(query.order_by(blocks.c.name, blocks.c.handle))]


def block(connection: Connection, person: str, other: str, name: str) -> None:
    """`name` is the one by which the person knows the other."""
    _add(connection, person, other, name, None)
    follow_devices(connection, blocks.c.person == person)


def _add(connection: Connection, person: str, other: str, name: str, origin: str | None) -> None:
    row = {"person": person, "blocked": other, "name": name, "handle": new_person_id(), "origin": origin}
    adding = upsert(connection, blocks).values(row)
    direct = adding.on_conflict_do_update(
        index_elements=["person", "blocked"], set_={"name": name, "origin": None}, where=~_IS_DIRECT
    )
    connection.execute(adding.on_conflict_do_nothing() if origin else direct)
    emit(connection, [PersonChanged(person), PersonChanged(other), BlocksChanged()])


def _remove(connection: Connection, *conditions: ColumnElement[bool]) -> None:
    if pairs := connection.execute(select(blocks.c.person, blocks.c.blocked).where(*conditions)).all():
        connection.execute(delete(blocks).where(*conditions))
        emit(connection, [*(PersonChanged(one) for pair in pairs for one in pair), BlocksChanged()])


def follow_devices(connection: Connection, among: ColumnElement[bool]) -> None:
    """Extend blocks to the people for whom a blocked person's former devices act."""
    query = (
        select(blocks.c.person, devices.c.person, blocks.c.blocked)
        .join_from(blocks, former_devices, former_devices.c.person == blocks.c.blocked)
        .join(devices, devices.c.hash == former_devices.c.hash)
        .where(among, _IS_DIRECT, devices.c.person != blocks.c.person, devices.c.person != blocks.c.blocked)
    )
    for person, other, origin in connection.execute(query).all():
        _add(connection, person, other, "", origin)


def leave_with_a_device(connection: Connection, person: str) -> None:
    """Free somebody who has only borrowed a tablet of the blocks that came with it."""
    _remove(connection, blocks.c.blocked == person, ~_IS_DIRECT)
    follow_devices(connection, devices.c.person == person)


def unblock(connection: Connection, person: str, id_or_handle: str) -> None:
    own = blocks.c.person == person
    named = (blocks.c.blocked == id_or_handle) | (blocks.c.handle == id_or_handle)
    if row := connection.execute(select(blocks).where(own, named)).first():
        _remove(connection, own, (blocks.c.blocked == row.blocked) | (blocks.c.origin == row.blocked))
        if not row.origin:  # Another of their blocks may cover the same devices.
            follow_devices(connection, own)


def unname(connection: Connection, person: str, name: str | None = None) -> None:
    """Take a person's names off others' lists, or only `name`."""
    theirs = update(blocks).where(blocks.c.blocked == person).values(name="")
    connection.execute(theirs if name is None else theirs.where(blocks.c.name == name))


def forget(connection: Connection, person: str) -> None:
    """A block of them stays with their devices, and nothing else of those is kept."""
    _remove(connection, (blocks.c.person == person) | ((blocks.c.blocked == person) & ~_IS_DIRECT))
    unname(connection, person)
    connection.execute(delete(former_devices).where(former_devices.c.person == person, ~leads_to_a_block()))


def leads_to_a_block() -> ColumnElement[bool]:
    """Whether a row of `former_devices` is needed for one."""
    return select(blocks).where(blocks.c.blocked == former_devices.c.person, _IS_DIRECT).exists()


def hand_over(connection: Connection, person: str, target: str) -> None:
    connection.execute(update(blocks).where(blocks.c.origin == person).values(origin=target))
    involved = (blocks.c.person == person) | (blocks.c.blocked == person)
    for row in connection.execute(select(blocks).where(involved)).all():
        blocker, blocked = (target if one == person else one for one in (row.person, row.blocked))
        if blocker != blocked:
            _add(connection, blocker, blocked, row.name, row.origin)
    _remove(connection, involved)
    follow_devices(connection, (blocks.c.person == target) | (blocks.c.blocked == target))
