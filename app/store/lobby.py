"""What the lobby shows to everybody."""

from collections import Counter
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from sqlalchemy import Connection, Row, Select, bindparam, delete, select, update

from app.people.person import Person
from app.rooms.listing import IDLE_AFTER
from app.rooms.room import Status, Visibility
from app.store.database import upsert
from app.store.people import person_from
from app.store.schema import bots_online, people, rooms, seats

_LATEST = (
    select(rooms.c.id, rooms.c.version, rooms.c.active_at, rooms.c.origin)
    .where(rooms.c.status == bindparam("status"), rooms.c.visibility == bindparam("visibility"))
    .order_by(rooms.c.active_at.desc())
    .limit(bindparam("limit"))
)
_ATTENDED = _LATEST.where(rooms.c.attended_at > bindparam("since"))
_MOVING = _LATEST.where(rooms.c.active_at > bindparam("since"))
_PUBLIC: tuple[Visibility, ...] = "open", "listed"
_BOTS = (
    select(people, bots_online.c.origin)
    .join(bots_online)
    .where(bots_online.c.until > bindparam("now"))
    .order_by((people.c.wins + people.c.draws + people.c.losses).desc(), people.c.id)
    .limit(bindparam("limit"))
)


class Listed(NamedTuple):
    active_at: float
    id: str
    version: int


def listed(
    connection: Connection, status: Status, limit: int, share: int, attended_since: float
) -> list[Listed]:
    """List the latest rooms, with at most `share` from one address."""
    if status == "waiting":
        return _listed(connection, _ATTENDED, ("open",), limit, share, status=status, since=attended_since)
    return _listed(connection, _LATEST, _PUBLIC, limit, share, status=status)


def live(connection: Connection, limit: int, share: int, now: float) -> list[Listed]:
    return _listed(connection, _MOVING, _PUBLIC, limit, share, status="playing", since=now - IDLE_AFTER)


def finished(connection: Connection, limit: int, turns: range, since: float) -> dict[str, int]:
    """Return the versions of the latest public games of so many `turns`, but for a banned person's."""
    banned = (
        select(seats)
        .join(people, people.c.id == seats.c.person)
        .where(seats.c.room_id == rooms.c.id, people.c.ban.is_not(None))
    )
    query = _MOVING.where(rooms.c.turns.between(turns[0], turns[-1]), ~banned.exists())
    return {
        each.id: each.version
        for each in _listed(connection, query, _PUBLIC, limit, limit, status="finished", since=since)
    }


def _listed(
    connection: Connection,
    query: Select[Any],
    visibilities: tuple[Visibility, ...],
    limit: int,
    share: int,
    **values: object,
) -> list[Listed]:
    # One query for each visibility reads the index in order, where IN would sort every live game.
    asked = [values | {"visibility": visibility} for visibility in visibilities]
    rows = _shared_out(connection, query, asked, limit, share)
    return [Listed(row.active_at, row.id, row.version) for row in rows]


def bots(connection: Connection, now: float, limit: int, share: int) -> list[Person]:
    """Those that have played most come first."""
    return [person_from(row) for row in _shared_out(connection, _BOTS, [{"now": now}], limit, share)]


def _shared_out(
    connection: Connection, query: Select[Any], asked: Sequence[Mapping[str, Any]], limit: int, share: int
) -> list[Row[Any]]:
    """Repeat the query without the addresses that have had their share, until the list is full."""
    kept: dict[str, Row[Any]] = {}
    counts: Counter[int | None] = Counter()
    origin = query.selected_columns.origin
    while True:
        full = [address for address, count in counts.items() if address is not None and count >= share]
        narrowed = query.where(origin.is_(None) | origin.not_in(full)) if full else query
        rows = [row for values in asked for row in connection.execute(narrowed, {**values, "limit": limit})]
        if len(asked) > 1:
            rows.sort(key=lambda row: -row.active_at)
        turned_away = False
        for row in rows[:limit]:
            if row.id in kept or len(kept) == limit:
                continue
            if row.origin is not None and counts[row.origin] >= share:
                turned_away = True
            else:
                kept[row.id] = row
                counts[row.origin] += 1
        if not turned_away or len(kept) == limit or len(rows) < limit:
            return list(kept.values())


def note_attended(connection: Connection, room_ids: list[str], now: float) -> None:
    rows = [{"room": room_id, "attended_at": now} for room_id in sorted(room_ids)]
    connection.execute(update(rooms).where(rooms.c.id == bindparam("room")), rows)


def note_bots(
    connection: Connection, online: Mapping[str, int | None], gone: list[str], until: float
) -> None:
    """`online` maps each bot to its origin."""
    connection.execute(delete(bots_online).where(bots_online.c.person.in_([*online, *gone])))
    present = connection.scalars(
        select(people.c.id).where(people.c.id.in_(online), ~people.c.gone, people.c.ban.is_(None))
    )
    if rows := [{"person": bot, "origin": online[bot], "until": until} for bot in present]:
        connection.execute(upsert(connection, bots_online).on_conflict_do_nothing(), rows)


def delete_lapsed_bots(connection: Connection, now: float) -> None:
    connection.execute(delete(bots_online).where(bots_online.c.until < now))
