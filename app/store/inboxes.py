"""A room's members, and the rooms in each person's inbox: games, challenges and unseen results."""

import time
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Select,
    bindparam,
    delete,
    false,
    literal,
    select,
    union_all,
    update,
)

from app.people.codes import is_person_id
from app.people.person import Blocks
from app.rooms.changes import Change
from app.rooms.offers import open_offer
from app.rooms.room import Room
from app.store.database import in_lock_order, upsert
from app.store.events import PersonChanged, emit
from app.store.rows import read_details
from app.store.schema import blocks, entries, members, rooms, tournaments

Reason = Literal["on", "invited", "ended", "offer", "imported"]
"""Why a room is in an inbox. `ended` lasts until the end is seen, and `offer` while a rematch is on offer.

`imported` is in no inbox: it lets a person's imports be found without reading all their games.
"""
LIMITS: dict[Reason, int] = {"on": 1000, "invited": 50, "ended": 6, "offer": 6}
_WOODEN, _INVITED, _BLOCKS, _IS_BLOCKED = "wooden", "entry", "blocks", "blocked"
_Rows = Select[str, int, str, int, float]


class InboxRows(NamedTuple):
    versions: dict[str, int]
    end_not_seen: set[str]
    read_to: dict[str, int]
    wooden: tuple[str, int] | None
    blocks: Blocks
    invitations: tuple[tuple[str, str], ...]


def _rooms_with(reason: Reason, limit: int) -> _Rows:
    at = rooms.c.active_at if reason == "on" else members.c.reason_at
    # Of more games than fit, those with the nearest deadlines are kept.
    first = (rooms.c.flag_at.is_(None), rooms.c.flag_at) if reason == "on" else ()
    kept = (
        select(rooms.c.id, rooms.c.version, members.c.reason, members.c.read_to, at.label("at"))
        .join(members)
        .where(members.c.holder == bindparam("holder"), members.c.reason == reason)
        .order_by(*first, at.desc())
    )
    return select(kept.limit(limit).subquery())


def _other_row(kind: str, subject: ColumnElement[str], number: ColumnElement[int]) -> _Rows:
    return select(subject, number, literal(kind), literal(0), literal(0.0))


_INBOX = union_all(
    *(_rooms_with(reason, limit) for reason, limit in LIMITS.items()),
    _other_row(_WOODEN, entries.c.tournament_id, entries.c.called_to).where(
        entries.c.person == bindparam("holder"),
        entries.c.is_over == false(),
        entries.c.called_to.is_not(None),
    ),
    _other_row(_INVITED, tournaments.c.id + " " + tournaments.c.name, literal(0))
    .join_from(entries, tournaments)
    .where(entries.c.person == bindparam("holder"), entries.c.is_over == false(), entries.c.is_invited),
    _other_row(_BLOCKS, blocks.c.blocked, literal(0)).where(blocks.c.person == bindparam("holder")),
    _other_row(_IS_BLOCKED, blocks.c.person, literal(0)).where(blocks.c.blocked == bindparam("holder")),
)
_ONE = members.c.holder == bindparam("whose"), members.c.room_id == bindparam("room")
_LEAVE, _SET = delete(members).where(*_ONE), update(members).where(*_ONE)
_REPLACE = _SET.where(members.c.reason.is_not_distinct_from(bindparam("old", type_=members.c.reason.type)))
# The rooms are locked, so that no offer comes between this read and the update that follows it.
_DETAILS = (
    select(rooms.c.id, rooms.c.details)
    .where(rooms.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(in_lock_order(rooms.c.id))
    .with_for_update(read=True)
)


def read(connection: Connection, person: str) -> InboxRows:
    rows = sorted(connection.execute(_INBOX, {"holder": person}), key=lambda row: -row.at)
    own = [row for row in rows if row.reason in LIMITS]
    return InboxRows(
        {row.id: row.version for row in own},
        {row.id for row in own if row.reason != "offer"},
        {row.id: row.read_to for row in own},
        next(((tournament, match) for tournament, match, kind, *_ in rows if kind == _WOODEN), None),
        Blocks(*(frozenset(row.id for row in rows if row.reason == kind) for kind in (_BLOCKS, _IS_BLOCKED))),
        tuple(row.id.partition(" ")[::2] for row in rows if row.reason == _INVITED),
    )


def unfinished(connection: Connection, person: str) -> list[str]:
    on = members.c.holder == person, members.c.reason.in_(("on", "invited"))
    return list(connection.scalars(select(members.c.room_id).where(*on)))


def save_members(connection: Connection, changes: Sequence[Change]) -> None:
    joined, left, ended, replaced = (list[dict[str, Any]]() for _ in range(4))
    now = time.time()
    for change in changes:
        before, after = change
        were, are = before.members if before else set(), after.members
        new = {"room_id": after.id, "reason_at": now, "read_to": after.chat_count}
        joined += [new | {"holder": holder, "reason": _reason(after, holder)} for holder in are - were]
        left += [{"whose": holder, "room": after.id} for holder in were - are]
        for person in filter(is_person_id, were & are):
            assert before
            row = {"whose": person, "room": after.id, "reason_at": now}
            if change.ends:
                ended.append(row | {"reason": "ended" if after.is_news_to(person) else None})
            elif (old := _reason(before, person)) != (reason := _reason(after, person)):
                replaced.append(row | {"old": old, "reason": reason})
    # A merge has already moved its person's rows, to keep what they had seen and read.
    join = upsert(connection, members).on_conflict_do_nothing()
    for statement, rows in ((join, joined), (_LEAVE, left), (_SET, ended), (_REPLACE, replaced)):
        if rows:
            connection.execute(statement, rows)
    # An inbox in memory sees an end in the room itself, and needs no event for it.
    concerned = {str(row.get("whose") or row["holder"]) for row in (*joined, *left, *replaced)}
    emit(connection, map(PersonChanged, filter(is_person_id, concerned)))


def _reason(room: Room, holder: str) -> Reason | None:
    """It assumes that the holder has seen the end, if it has come."""
    if room.terms.imported:
        return "imported"
    if room.against_oneself or not is_person_id(holder):
        return None
    if room.result:
        return "offer" if open_offer(room) else None
    return "invited" if room.invited and room.invited.person == holder else "on"


def mark_seen(connection: Connection, person: str, room_ids: list[str]) -> None:
    """Note that the person knows how these games ended."""
    for room_id, details in connection.execute(_DETAILS, {"ids": room_ids}).all():
        offer = read_details(details).get("offer")
        reason = "offer" if offer and offer.state == "open" else None
        connection.execute(_REPLACE, {"whose": person, "room": room_id, "old": "ended", "reason": reason})
    emit(connection, [PersonChanged(person)])


def mark_all_seen(connection: Connection, person: str) -> None:
    ended = members.c.holder == person, members.c.reason == "ended"
    latest = select(members.c.room_id).where(*ended).order_by(members.c.reason_at.desc()).limit(100)
    mark_seen(connection, person, list(connection.scalars(latest)))
    connection.execute(update(members).where(*ended).values(reason=None))


def mark_read(connection: Connection, person: str, room_id: str, number: int) -> None:
    """Note that the person has had the room's chat before them, up to that message."""
    unread = members.c.holder == person, members.c.room_id == room_id, members.c.read_to < number
    connection.execute(update(members).where(*unread).values(read_to=number))
    emit(connection, [PersonChanged(person)])


def rooms_in(connection: Connection, person: str) -> list[str]:
    own = members.c.holder == person, members.c.reason.is_not(None)
    return list(connection.scalars(select(members.c.room_id).where(*own)))
