"""Merging a person into another, and forgetting one.

Either is decided in one transaction. Their rooms follow a few at a time, so that nobody's move waits
for thousands of them, and a row in `handovers` sees that through a crash.
"""

from sqlalchemy import Connection, RowMapping, delete, select, update

from app.people.person import Person, Tally, no_such_person
from app.rooms import heirs
from app.store import puzzles
from app.store import rivals as scores
from app.store.database import upsert
from app.store.notices import tell
from app.store.people import change, person_from, rating_columns
from app.store.rows import details_of, without_moves
from app.store.schema import (
    blocks,
    bots_online,
    chat,
    devices,
    handovers,
    links,
    members,
    people,
    ratings,
    rivals,
    rooms,
    seats,
    seekers,
)
from app.store.tournaments.heirs import hand_one_over

AT_ONCE = 25


def merge(connection: Connection, person_id: str, heir_id: str) -> None:
    """The rating from more games is kept."""
    person, heir = _locked(connection, person_id, heir_id)
    if person.rating and (not heir.rating or person.rating.games > heir.rating.games):
        connection.execute(delete(ratings).where(ratings.c.person == heir.id))
        connection.execute(update(ratings).where(ratings.c.person == person.id).values(person=heir.id))
        change(connection, heir.id, **rating_columns(person.rating))
    change(connection, heir.id, name=heir.name or person.name)
    involved = (blocks.c.person == person.id) | (blocks.c.blocked == person.id)
    for pair in connection.execute(select(blocks).where(involved)).all():
        if heir.id not in pair:
            scores.block(connection, *(heir.id if one == person.id else one for one in pair))
    puzzles.hand_over(connection, person.id, heir.id)
    _retire(connection, person.id, heir.id)
    go_on(connection, person.id)


def forget(connection: Connection, person_id: str) -> None:
    _locked(connection, person_id)
    _retire(connection, person_id, None)


def _locked(connection: Connection, *ids: str) -> list[Person]:
    query = select(people).where(people.c.id.in_(ids), ~people.c.gone).order_by(people.c.id)
    found = {row.id: person_from(row) for row in connection.execute(query.with_for_update(key_share=True))}
    if len(found) < len(ids):
        raise no_such_person()
    return [found[person] for person in ids]


def _retire(connection: Connection, person: str, heir: str | None) -> None:
    own = devices.c.person == person
    hashes = list(connection.scalars(select(devices.c.hash).where(own)))
    connection.execute(update(devices).where(own).values(person=heir) if heir else delete(devices).where(own))
    tell(connection, "devices", hashes)
    for table in (links, seekers, bots_online, blocks):
        connection.execute(delete(table).where(table.c.person == person))
    change(connection, person, gone=True, name="", options="", recovery=None)
    connection.execute(update(handovers).where(handovers.c.heir == person).values(heir=heir))
    begin(connection, person, heir)


def begin(connection: Connection, holder: str, heir: str | None) -> None:
    connection.execute(
        upsert(connection, handovers).on_conflict_do_nothing(), {"holder": holder, "heir": heir}
    )


def pending(connection: Connection) -> list[tuple[str, str | None]]:
    return [tuple(row) for row in connection.execute(select(handovers))]


def go_on(connection: Connection, holder: str) -> bool:
    """Whether there is more to do. The rooms that are on come first."""
    own = handovers.c.holder == holder
    connection.execute(update(handovers).where(own).values(holder=holder))  # takes the lock
    if not (handover := connection.execute(select(handovers).where(own)).first()):
        return False
    if hand_one_over(connection, holder, handover.heir):
        return True
    held = select(members.c.room_id).where(members.c.holder == holder)
    spoken = select(chat.c.room_id).where(chat.c.person == holder).distinct()
    for query in (held.where(members.c.news.in_(("on", "invited"))), held, spoken):
        if ids := list(connection.scalars(query.limit(AT_ONCE))):
            found = (
                select(rooms).where(rooms.c.id.in_(ids)).order_by(rooms.c.id).with_for_update(key_share=True)
            )
            _hand_over(connection, list(connection.execute(found).mappings()), holder, handover.heir)
            return True
    if handover.heir:
        _add_results(connection, holder, handover.heir)
    connection.execute(delete(people).where(people.c.id == holder))
    connection.execute(delete(handovers).where(own))
    return False


def _hand_over(connection: Connection, rows: list[RowMapping], holder: str, heir: str | None) -> None:
    ids = [row["id"] for row in rows]
    for row in rows:
        details = row["details"]
        if room := without_moves(row):
            is_over = row["status"] == "finished"
            after = heirs.passed_on(room, holder, heir, is_over) if heir else heirs.erased(room, holder)
            details = details_of(after)
            if not heir:
                # Their seat's tokens go too, and what was said with them.
                own = [seat for seat, player in enumerate(room.players) if player and player.person == holder]
                unsigned = chat.c.room_id == room.id, chat.c.person.is_(None), chat.c.seat.in_(own)
                connection.execute(delete(chat).where(*unsigned))
                dropped = members.c.room_id == room.id, members.c.holder.in_(room.members - after.members)
                connection.execute(delete(members).where(*dropped))
        stored = update(rooms).where(rooms.c.id == row["id"])
        connection.execute(stored.values(details=details, version=row["version"] + 1))
    said = chat.c.person == holder, chat.c.room_id.in_(ids)
    connection.execute(update(chat).where(*said).values(person=heir) if heir else delete(chat).where(*said))
    for table, whose in ((members, members.c.holder), (seats, seats.c.person)):
        theirs = whose == holder, table.c.room_id.in_(ids)
        if heir:
            shared = list(connection.scalars(select(table.c.room_id).where(whose == heir, theirs[1])))
            connection.execute(
                update(table).where(*theirs, table.c.room_id.not_in(shared)).values({whose: heir})
            )
        connection.execute(delete(table).where(*theirs))
    tell(connection, "changed", [(row["id"], row["version"] + 1) for row in rows])
    tell(connection, "desks", [heir] if heir else [])


def _add_results(connection: Connection, person_id: str, heir_id: str) -> None:
    """Games between the two count no longer."""
    both = select(people).where(people.c.id.in_((person_id, heir_id))).order_by(people.c.id)
    rows = {row.id: row for row in connection.execute(both.with_for_update(key_share=True))}
    if len(rows) < 2:
        return
    person, heir = person_from(rows[person_id]), person_from(rows[heir_id])
    tally = heir.tally.plus(person.tally)
    for row in connection.execute(select(rivals).where(rivals.c.person == person.id)).all():
        against = Tally(row.wins, row.draws, row.losses)
        if row.rival == heir.id:
            tally = tally.plus(against, -1).plus(against.theirs, -1)
        else:
            scores.add(connection, heir.id, row.rival, against, row.met_at)
            scores.add(connection, row.rival, heir.id, against.theirs, row.met_at)
    has_played = any(row.has_played for row in rows.values())
    change(connection, heir.id, has_played=has_played, ladder=heir.ladder | person.ladder, **tally._asdict())
