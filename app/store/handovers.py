"""Merging a person into another, the target, and forgetting a person, which is a handover with no target.

Either is decided in one transaction, and the person's rooms are its follow-up.
"""

from collections.abc import Iterable
from dataclasses import replace
from functools import partial
from itertools import accumulate

from sqlalchemy import Connection, delete, func, insert, select, update

from app.people.person import Person, Tally, no_such_person
from app.rooms import handover
from app.rooms.results import was_played
from app.rooms.room import Room
from app.store import bans, blocks, followups, former_devices, puzzles, reports, results
from app.store import rivals as scores
from app.store.events import DeviceChanged, PersonChanged, emit
from app.store.followups import AT_ONCE, Followup, Kind
from app.store.people import change, lock_people, person_from, progress_column, rating_columns
from app.store.rooms import change_rooms, lock_rooms
from app.store.schema import (
    bots_online,
    chat,
    devices,
    entries,
    links,
    members,
    merged_people,
    people,
    ratings,
    rivals,
    rooms,
    seats,
    seekers,
)
from app.store.tournaments import changes
from app.store.tournaments.queries import counted_results
from app.tournaments import rounds
from app.tournaments.entries import transfer_person
from app.tournaments.tournament import Tournament

# A step takes fewer rooms if their moves would be slow to replay.
CHARACTERS_AT_ONCE = 8000


def merge(connection: Connection, person_id: str, target_id: str, now: float) -> None:
    """Of the two ratings, the one from more games is kept."""
    person, target = _locked(connection, person_id, target_id)
    if person.rating and (not target.rating or person.rating.games > target.rating.games):
        connection.execute(delete(ratings).where(ratings.c.person == target.id))
        connection.execute(update(ratings).where(ratings.c.person == person.id).values(person=target.id))
        change(connection, target.id, **rating_columns(person.rating))
    change(
        connection,
        target.id,
        name=target.name or person.name,
        open_to_all=target.open_to_all or person.open_to_all,
        progress=progress_column(target.progress.merged_with(person.progress)),
    )
    _keep_address_and_recovery(connection, person, target)
    for owned in (puzzles, bans, reports, former_devices, blocks):
        owned.hand_over(connection, person.id, target.id)
    _retire(connection, person.id, target.id)
    followups.advance(connection, Followup(Kind.HANDOVER, person.id), step, now)


def _keep_address_and_recovery(connection: Connection, person: Person, target: Person) -> None:
    recovery = connection.scalar(select(people.c.recovery).where(people.c.id == person.id))
    if not target.can_recover:
        change(connection, person.id, recovery=None)
        change(connection, target.id, recovery=recovery)
    connection.execute(
        update(merged_people).where(merged_people.c.person == person.id).values(person=target.id)
    )
    row = {"id": person.id, "person": target.id, "recovery": recovery if target.can_recover else None}
    connection.execute(insert(merged_people), row)


def forget(connection: Connection, person_id: str) -> None:
    _locked(connection, person_id)
    bans.keep_with_devices(connection, devices.c.person == person_id)
    former_devices.note(connection, devices.c.person == person_id)
    blocks.forget(connection, person_id)
    reports.forget(connection, person_id)
    _retire(connection, person_id, None)


def _locked(connection: Connection, *ids: str) -> list[Person]:
    found = {row.id: person_from(row) for row in lock_people(connection, ids) if not row.gone}
    if len(found) < len(ids):
        raise no_such_person()
    return [found[person] for person in ids]


def _retire(connection: Connection, person: str, target: str | None) -> None:
    own = devices.c.person == person
    emit(connection, map(DeviceChanged, connection.scalars(select(devices.c.hash).where(own))))
    moving = update(devices).values(person=target) if target else delete(devices)
    connection.execute(moving.where(own))
    for table in (links, seekers, bots_online, merged_people):
        connection.execute(delete(table).where(table.c.person == person))
    change(connection, person, gone=True, name="", options="", progress="{}", recovery=None)
    followups.hand_over(connection, person, target)
    followups.begin(connection, Followup(Kind.HANDOVER, person, target))


def step(connection: Connection, followup: Followup, now: float) -> bool:
    """Hand over one tournament or a few rooms, those that are on first. Return whether more is left."""
    holder, target = followup.subject, followup.target
    if _hand_over_a_tournament(connection, holder, target, now):
        return True
    held = select(members.c.room_id).where(members.c.holder == holder)
    spoken = select(chat.c.room_id).where(chat.c.person == holder).distinct()
    for query in (held.where(members.c.reason.in_(("on", "invited"))), held, spoken):
        sized = select(rooms.c.id, func.length(rooms.c.moves)).where(rooms.c.id.in_(query.limit(AT_ONCE)))
        if sizes := dict(connection.execute(sized).all()):
            count = sum(total <= CHARACTERS_AT_ONCE for total in accumulate(sizes.values()))
            _hand_over(connection, list(sizes)[: max(1, count)], holder, target, now)
            return True
    if target:
        _add_results(connection, holder, target)
    else:
        followups.ask_for_a_wipe(connection)
    connection.execute(delete(people).where(people.c.id == holder))
    return False


def _hand_over(connection: Connection, ids: list[str], holder: str, target: str | None, now: float) -> None:
    known = lock_rooms(connection, ids, {})
    for table, whose in ((members, members.c.holder), (seats, seats.c.person)):
        theirs = whose == holder, table.c.room_id.in_(ids)
        if target:
            shared = list(connection.scalars(select(table.c.room_id).where(whose == target, theirs[1])))
            connection.execute(
                update(table).where(*theirs, table.c.room_id.not_in(shared)).values({whose: target})
            )
        connection.execute(delete(table).where(*theirs))

    def command(room: Room, now: float) -> Room:
        return handover.transferred(room, holder, target) if target else handover.erased(room, holder)

    if target:
        _set_aside_games_between(connection, known.values(), holder, target)
    change_rooms(connection, ids, command, now, known, partial(handover.line_handed_over, holder, target))
    emit(connection, [PersonChanged(target)] if target else [])


def _set_aside_games_between(connection: Connection, found: Iterable[Room], person: str, target: str) -> None:
    """Take them out of the inbox, and out of the totals if `_add_results` has no rivals' score to go by."""
    between = [room for room in found if handover.is_between(room, person, target)]
    theirs = members.c.room_id.in_([room.id for room in between])
    connection.execute(update(members).where(members.c.holder == target, theirs).values(reason=None))
    uncounted = {room.id: room for room in between if was_played(room) and not room.terms.public_names}
    for room_id, counted in counted_results(connection, list(uncounted)).items() if uncounted else ():
        results.add_to_totals(connection, replace(uncounted[room_id], ending=counted), -1)


def _add_results(connection: Connection, person_id: str, target_id: str) -> None:
    """Add the person's totals and rivals to the target's. Games between the two no longer count."""
    rows = {row.id: row for row in lock_people(connection, (person_id, target_id))}
    if len(rows) < 2:
        return
    person, target = person_from(rows[person_id]), person_from(rows[target_id])
    tally = target.tally.plus(person.tally)
    for row in connection.execute(select(rivals).where(rivals.c.person == person.id)).all():
        against = Tally(row.wins, row.draws, row.losses)
        if row.rival == target.id:
            tally = tally.plus(against, -1).plus(against.theirs, -1)
        else:
            scores.add(connection, target.id, row.rival, against, row.met_at)
            scores.add(connection, row.rival, target.id, against.theirs, row.met_at)
    has_played, ladder = any(row.has_played for row in rows.values()), target.ladder | person.ladder
    change(connection, target.id, has_played=has_played, ladder=ladder, **tally._asdict())


def _hand_over_a_tournament(connection: Connection, person: str, target: str | None, now: float) -> bool:
    """Return whether there was one. Those that are on come first."""

    def handed_over(tournament: Tournament, now: float) -> Tournament:
        tournament = transfer_person(tournament, person, target)
        return tournament if tournament.host else rounds.finish(tournament, now, {})

    query = select(entries.c.tournament_id).where(entries.c.person == person).order_by(entries.c.is_over)
    if tournament_id := connection.scalar(query.limit(1)):
        changes.change(connection, tournament_id, handed_over, now, {})
    return tournament_id is not None
