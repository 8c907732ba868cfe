"""A person's own row."""

import unicodedata
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import islice
from typing import Any

from pydantic import TypeAdapter
from sqlalchemy import Connection, Row, bindparam, delete, insert, select, update

from app.people.codes import id_in, is_person_id
from app.people.person import Person, Tally, no_such_person
from app.people.progress import Progress
from app.people.ratings import Rating
from app.store.database import in_lock_order
from app.store.events import DeviceChanged, emit
from app.store.schema import (
    NEVER_PLAYED,
    bots_online,
    chat,
    devices,
    entries,
    members,
    merged_people,
    people,
    ratings,
)

_PERSON = select(people).where(people.c.id == bindparam("id"), ~people.c.gone)
_AMONG = select(people).where(people.c.id.in_(bindparam("ids", expanding=True)))
_LOCKED = _AMONG.order_by(in_lock_order(people.c.id)).with_for_update(key_share=True)
_PROGRESS = TypeAdapter(Progress)
_RATING = ("rating", "deviation", "volatility", "rated_games", "rated_at")


def person_from(row: Row[Any]) -> Person:
    rating = Rating(*(getattr(row, name) for name in _RATING)) if row.rated_games else None
    tally = Tally(row.wins, row.draws, row.losses)
    return Person(
        row.id,
        row.name,
        row.bot,
        row.open_to_all,
        rating,
        tally,
        row.ladder,
        row.options,
        bool(row.recovery),
        bool(row.ban),
        _PROGRESS.validate_json(row.progress),
        row.has_played,
    )


def rating_columns(rating: Rating | None) -> dict[str, Any]:
    return dict(zip(_RATING, rating or (None, None, None, 0, None), strict=True))


def progress_column(progress: Progress) -> str:
    return _PROGRESS.dump_json(progress, exclude_defaults=True).decode()


def fetch(connection: Connection, person_id: str) -> Person:
    row = connection.execute(_PERSON, {"id": person_id}).first() if is_person_id(person_id) else None
    if not row:
        raise no_such_person()
    return person_from(row)


def fetch_many(connection: Connection, ids: Collection[str]) -> dict[str, Person]:
    found = connection.execute(_AMONG, {"ids": list(ids)}) if ids else ()
    return {row.id: person_from(row) for row in found}


def fetch_merged_too(connection: Connection, person_id: str) -> Person:
    """Find a person by their id, or by that of somebody who was merged into them."""
    query = select(merged_people.c.person).where(merged_people.c.id == person_id)
    return fetch(connection, (is_person_id(person_id) and connection.scalar(query)) or person_id)


def search(connection: Connection, typed: str, limit: int) -> list[Person]:
    """Find people by id or by a part of their name, whatever its accents. The last to be here comes first."""
    query = select(people.c.id, people.c.name).where(~people.c.gone).order_by(people.c.seen_at.desc())
    wanted, own = _unaccented(typed), id_in(typed)
    with connection.execute(query) as rows:
        ids = list(
            islice((row.id for row in rows if row.id == own or wanted in _unaccented(row.name)), limit)
        )
    found = fetch_many(connection, ids)
    return [found[each] for each in ids if each in found]


def _unaccented(name: str) -> str:
    return "".join(
        each for each in unicodedata.normalize("NFKD", name.casefold()) if not unicodedata.combining(each)
    )


def lock_people(connection: Connection, ids: Iterable[str]) -> Sequence[Row[Any]]:
    """Every process locks in the same order, so that two can't each hold a row that the other wants."""
    return connection.execute(_LOCKED, {"ids": list(ids)}).all()


def add(connection: Connection, person: Person, now: float) -> None:
    connection.execute(
        insert(people), {"id": person.id, "name": person.name, "bot": person.bot, "seen_at": now}
    )


def change(connection: Connection, person_id: str, /, **columns: object) -> None:
    connection.execute(update(people).where(people.c.id == person_id).values(columns))


def change_progress(connection: Connection, person_id: str, step: Callable[[Progress], Progress]) -> None:
    """Somebody with progress is not swept away as idle."""
    for row in lock_people(connection, [person_id]):
        change(connection, row.id, progress=progress_column(step(person_from(row).progress)), has_played=True)


def replace_recovery(connection: Connection, person_id: str, secret: str) -> None:
    """The links that came with a merge end too."""
    change(connection, person_id, recovery=secret)
    connection.execute(update(merged_people).where(merged_people.c.person == person_id).values(recovery=None))


def rating_curve(connection: Connection, person_id: str, limit: int) -> list[float]:
    """List the rating after each of the latest rated games, the oldest first."""
    query = select(ratings.c.value).where(ratings.c.person == person_id).order_by(ratings.c.game.desc())
    return list(connection.scalars(query.limit(limit)))[::-1]


def delete_idle(connection: Connection, idle_since: float, limit: int) -> int:
    """Delete people who never played or wrote, and whom nothing else here needs."""
    idle = (
        NEVER_PLAYED,
        people.c.seen_at < idle_since,
        people.c.recovery.is_(None),
        people.c.ban.is_(None),
        ~select(members).where(members.c.holder == people.c.id).exists(),
        ~select(chat).where(chat.c.person == people.c.id).exists(),
        ~select(devices).where(devices.c.person == people.c.id, devices.c.is_host).exists(),
        ~select(entries).where(entries.c.person == people.c.id).exists(),
        ~select(bots_online).where(bots_online.c.person == people.c.id).exists(),
    )
    found = list(connection.scalars(select(people.c.id).where(*idle).limit(limit).with_for_update()))
    if found:
        hashes = connection.scalars(select(devices.c.hash).where(devices.c.person.in_(found)))
        emit(connection, map(DeviceChanged, hashes))
        connection.execute(delete(people).where(people.c.id.in_(found)))
    return len(found)
