"""A room's members, and which rooms lie on each person's desk: those that are on, and those with news."""

import time
from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Literal

from sqlalchemy import (
    Connection,
    Select,
    bindparam,
    delete,
    false,
    insert,
    literal,
    select,
    union_all,
    update,
)

from app.people.codes import is_person_id
from app.rooms.offers import open_offer
from app.rooms.room import Room
from app.store.notices import announce, tell
from app.store.rows import Write
from app.store.schema import entries, members, rooms

News = Literal["on", "invited", "ended", "offer"]
"""`ended` lasts until the person has seen the end, and `offer` from then on while a rematch is on offer."""
Rows = list[tuple[str, int, str, int]]
"""A person's rooms, with their versions, their news and the last line of chat that was read."""
MOST: dict[News, int] = {"on": 100, "invited": 50, "ended": 6, "offer": 6}


def _with_news(news: News, most: int) -> Select[str, int, str, int]:
    latest = (
        select(rooms.c.id, rooms.c.version, members.c.news, members.c.read_to)
        .join(members)
        .where(members.c.holder == bindparam("holder"), members.c.news == news)
        .order_by((rooms.c.active_at if news == "on" else members.c.news_at).desc())
    )
    return select(latest.limit(most).subquery())


WOODEN = "wooden"
"""In a desk's rows, the news of a tournament and a match's number in place of a room and its version."""
_CALLED = select(entries.c.tournament_id, entries.c.called_to, literal(WOODEN), literal(0)).where(
    entries.c.person == bindparam("holder"), entries.c.is_over == false(), entries.c.called_to.is_not(None)
)
_DESK = union_all(*(_with_news(news, most) for news, most in MOST.items()), _CALLED)
_ONE = members.c.holder == bindparam("whose"), members.c.room_id == bindparam("room")
# Locked, so that no offer comes between this and the update.
_ENDED = (
    select(rooms.c.id, rooms.c.details)
    .where(rooms.c.id.in_(bindparam("ids", expanding=True)))
    .order_by(rooms.c.id)
    .with_for_update(read=True)
)
_JOIN, _LEAVE, _SET = insert(members), delete(members).where(*_ONE), update(members).where(*_ONE)
_REPLACE = _SET.where(members.c.news.is_not_distinct_from(bindparam("old", type_=members.c.news.type)))


def read(connection: Connection, people: Iterable[str]) -> dict[str, Rows]:
    return {
        person: [
            (row.id, row.version, row.news, row.read_to)
            for row in connection.execute(_DESK, {"holder": person})
        ]
        for person in people
    }


def unfinished(connection: Connection, person: str) -> list[str]:
    on = members.c.holder == person, members.c.news.in_(("on", "invited"))
    return list(connection.scalars(select(members.c.room_id).where(*on)))


def keep_members(connection: Connection, writes: Sequence[Write]) -> None:
    joined, left, changed, replaced = (list[dict[str, Any]]() for _ in range(4))
    now = time.time()
    for before, after in writes:
        were, are = before.members if before else set(), after.members
        joined += [
            {
                "holder": holder,
                "room_id": after.id,
                "news": _news(after, holder),
                "news_at": now,
                "read_to": after.said,
            }
            for holder in are - were
        ]
        left += [{"whose": holder, "room": after.id} for holder in were - are]
        for person in filter(is_person_id, were & are):
            assert before
            old, new = _news(before, person), _news(after, person)
            row = {"whose": person, "room": after.id, "news_at": now}
            if after.result and not before.result:
                changed.append(row | {"news": None if after.never_accepted(person) else "ended"})
            elif old != new:
                replaced.append(row | {"old": old, "news": new})
    for statement, rows in ((_JOIN, joined), (_LEAVE, left), (_SET, changed), (_REPLACE, replaced)):
        if rows:
            connection.execute(statement, rows)
    # A desk in memory knows an end when it sees one.
    concerned = {str(row.get("whose") or row["holder"]) for row in (*joined, *left, *replaced)}
    tell(connection, "desks", [person for person in concerned if is_person_id(person)])


def _news(room: Room, holder: str) -> News | None:
    """For somebody who has seen the end, if it has come."""
    if not is_person_id(holder):
        return None
    if room.result:
        return "offer" if open_offer(room) else None
    return "invited" if room.invited and room.invited.person == holder else "on"


def note_seen(connection: Connection, seen: Sequence[tuple[str, str]], known_here: bool = False) -> None:
    """Each is a person, and a room whose end they know of."""
    stored = connection.execute(_ENDED, {"ids": [room_id for _, room_id in seen]})
    offered = {room_id for room_id, details in stored if '"state":"open"' in details}
    rows = [
        {"whose": person, "room": room_id, "old": "ended", "news": "offer" if room_id in offered else None}
        for person, room_id in seen
    ]
    connection.execute(_REPLACE, rows)
    (announce if known_here else tell)(connection, "desks", list({person for person, _ in seen}))


def note_read(connection: Connection, read: Mapping[tuple[str, str], int], known_here: bool = False) -> None:
    """For each person and room, the last line of chat that they have had before them."""
    rows = [
        {"whose": person, "room": room_id, "line": line} for (person, room_id), line in sorted(read.items())
    ]
    connection.execute(
        _SET.where(members.c.read_to < bindparam("line")).values(read_to=bindparam("line")), rows
    )
    (announce if known_here else tell)(connection, "desks", list({person for person, _ in read}))


def clear_ended(connection: Connection, person: str) -> None:
    ended = members.c.holder == person, members.c.news == "ended"
    latest = select(members.c.room_id).where(*ended).order_by(members.c.news_at.desc()).limit(100)
    if seen := [(person, room_id) for room_id in connection.scalars(latest)]:
        note_seen(connection, seen)
        connection.execute(update(members).where(*ended).values(news=None))
