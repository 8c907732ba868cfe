"""A change to a tournament, and in the same transaction what it does to its rooms."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from app.dates import today
from app.people.person import Person
from app.refusals import Damaged
from app.rooms.news import Kind, News
from app.rooms.room import Room
from app.store import outbox, queries
from app.store.notices import tell
from app.store.people import person_from
from app.store.rows import Write, details_of, without_moves
from app.store.schema import chat, entries, matches, people, rooms, tournament_codes, tournaments
from app.store.tournaments import rows
from app.store.writes import store
from app.tournaments import games, rounds
from app.tournaments.tournament import Match, Tournament, no_such_tournament

Command = Callable[[Tournament, float], Tournament]
"""Given a tournament and the time, the changed one; or the same object if there is nothing to do."""

DELETED_AT_ONCE = 50


class Changed(NamedTuple):
    tournament: Tournament
    rooms: list[Room]
    """Those that were made or changed, as they are stored."""


def make(connection: Connection, tournament: Tournament) -> Tournament:
    return rows.save(connection, None, replace(tournament, date=today()), tournament.active_at)


def change(
    connection: Connection, tournament_id: str, command: Command, now: float, known: Mapping[str, Room]
) -> Changed:
    """`known` has rooms as they were a moment ago, so that few moves are replayed here."""
    if not (before := rows.fetch(connection, tournament_id, lock=True)):
        raise no_such_tournament()
    if (after := command(before, now)) is before:
        return Changed(before, [])
    after = rows.save(connection, before, rounds.rescheduled(after, now), now)
    new = [match for match in after.matches[len(before.matches) :] if match.room]
    affected = _affected(before, after)
    seated = _people(connection, after, [*new, *affected])
    writes = [Write(None, games.room_for(after, match, now, seated).but(date=today())) for match in new]
    for match in sorted(affected, key=lambda match: match.room or ""):
        room = _locked_room(connection, match.room or "", known)
        if (
            room
            and not room.result
            and (changed := games.sync_room(room, after, match, now, seated)) is not room
        ):
            writes.append(Write(room, changed.but(version=room.version + 1)))
    amended = store(connection, writes)
    on_wood = [one for match in after.matches[len(before.matches) :] if not match.room for one in match.pair]
    if called := [person for one in on_wood if (person := after.entrants[one].person)]:
        outbox.add(connection, [News(person, after.id, Kind.WOODEN) for person in called])
    for number, (was, entrant) in enumerate(zip(before.entrants, after.entrants, strict=False)):
        if was is not entrant and games.name_in_a_room(was) != games.name_in_a_room(entrant):
            _rename(connection, after, number)
    return Changed(after, [amended.get(room.id, room) for _, room in writes])


def _affected(before: Tournament, after: Tournament) -> list[Match]:
    def people_at(tournament: Tournament, match: Match) -> list[str | None]:
        return [tournament.entrants[one].person for one in match.pair]

    is_paused_or_resumed = before.paused_at != after.paused_at
    return [
        match
        for number in before.running
        if (match := after.matches[number]).room
        and (is_paused_or_resumed or match.result or people_at(before, match) != people_at(after, match))
    ]


def _people(connection: Connection, tournament: Tournament, wanted: list[Match]) -> dict[str, Person]:
    ids = {tournament.entrants[one].person for match in wanted for one in match.pair}
    found = connection.execute(select(people).where(people.c.id.in_(ids - {None}))) if ids else ()
    return {row.id: person_from(row) for row in found}


def _locked_room(connection: Connection, room_id: str, known: Mapping[str, Room]) -> Room | None:
    connection.execute(select(rooms.c.id).where(rooms.c.id == room_id).with_for_update(key_share=True))
    stored = queries.fetch(connection, room_id, known.get(room_id))
    try:
        return stored.room(known.get(room_id)) if isinstance(stored, queries.Stored) else stored
    except Damaged:
        return None


def _rename(connection: Connection, tournament: Tournament, number: int) -> None:
    """In every game of theirs, since the old name may be one that a class should not see."""
    name = games.name_in_a_room(tournament.entrants[number])
    seats = {
        match.room: match.pair.index(number)
        for match in tournament.matches
        if match.room and number in match.pair
    }
    query = select(rooms).where(rooms.c.id.in_(seats)).order_by(rooms.c.id).with_for_update(key_share=True)
    for row in connection.execute(query).mappings().all():
        if room := without_moves(row):
            details, version = details_of(games.renamed(room, seats[room.id], name)), room.version + 1
            connection.execute(
                update(rooms).where(rooms.c.id == room.id).values(details=details, version=version)
            )
            if room.said:
                said = chat.c.room_id == room.id, chat.c.seat == seats[room.id]
                connection.execute(update(chat).where(*said).values(name=name))
            tell(connection, "changed", [(room.id, version)])


def begin_deleting(connection: Connection, tournament_id: str) -> None:
    """The tournament and its names go at once. Its rooms follow a few at a time, through a crash too."""
    if not rows.fetch(connection, tournament_id, lock=True):
        raise no_such_tournament()
    emptied = {"status": rows.DELETED, "name": "", "details": "", "due_at": None}
    connection.execute(update(tournaments).where(tournaments.c.id == tournament_id).values(emptied))
    for table in (entries, tournament_codes):
        connection.execute(delete(table).where(table.c.tournament_id == tournament_id))
    tell(connection, "tournaments", [tournament_id])


def go_on_deleting(connection: Connection, tournament_id: str) -> bool:
    """Whether there is more to do. The latest games go first, since they may be on."""
    own = matches.c.tournament_id == tournament_id
    query = select(matches.c.number, matches.c.room_id).where(own).order_by(matches.c.number.desc())
    if not (found := dict(connection.execute(query.limit(DELETED_AT_ONCE)).all())):
        connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id))
        return False
    room_ids = sorted(filter(None, found.values()))
    connection.execute(delete(rooms).where(rooms.c.id.in_(room_ids)))
    connection.execute(delete(matches).where(own, matches.c.number.in_(found)))
    tell(connection, "deleted", room_ids)
    return True
