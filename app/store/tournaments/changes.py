"""A change to a tournament, and in the same transaction what it does to its rooms."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial

from sqlalchemy import Connection, delete, select, update

from app.people.person import Person
from app.rooms.changes import create
from app.rooms.notifications import Kind, Notification
from app.rooms.results import was_played
from app.rooms.room import Room
from app.store import blocks, followups, outbox, removals, results
from app.store.events import PersonChanged, TournamentChanged, emit
from app.store.followups import Followup
from app.store.people import fetch_many
from app.store.rooms import change_rooms, lock_rooms, save
from app.store.schema import entries, matches, rooms, tournament_codes, tournaments
from app.store.tournaments import rows
from app.tournaments import games, rounds
from app.tournaments.commands import Policy
from app.tournaments.invitations import carried_over
from app.tournaments.tournament import Match, Tournament, no_such_tournament

DELETED_AT_ONCE = 50


def make(connection: Connection, tournament: Tournament) -> Tournament:
    return rows.save(connection, None, tournament, tournament.active_at)


def make_again(connection: Connection, tournament: Tournament, previous_id: str, reuse: bool) -> Tournament:
    """Make it with an earlier one's players. With `reuse`, return the one made before if it has not begun."""
    if not (previous := rows.fetch(connection, previous_id, lock=True)):
        raise no_such_tournament()
    made = rows.fetch(connection, previous.next_id) if reuse and previous.next_id else None
    unwelcome = blocks.of(connection, tournament.host or "").received
    if made and made.status == "waiting":
        # Somebody may have joined the earlier one since, after it was reopened.
        return change(
            connection,
            made.id,
            lambda each, _: carried_over(previous, each, unwelcome),
            tournament.active_at,
            {},
        )
    rows.save(connection, previous, replace(previous, next_id=tournament.id), previous.active_at)
    return make(connection, carried_over(previous, tournament, unwelcome))


def change(
    connection: Connection, tournament_id: str, command: Policy, now: float, known: Mapping[str, Room]
) -> Tournament:
    """`known` has rooms as they were a moment ago, so that few moves are replayed here."""
    if not (before := rows.fetch(connection, tournament_id, lock=True)):
        raise no_such_tournament()
    if (after := command(before, now)) is before:
        return before
    after = rows.save(connection, before, rounds.rescheduled(after, now), now)
    new, affected = after.matches[len(before.matches) :], _affected(before, after)
    seated = _people(connection, after, [*new, *affected.values()])

    def sync(room: Room, now: float) -> Room:
        return games.sync_room(room, after, affected[room.id], now, seated)

    save(connection, [create(games.room_for(after, match, now, seated)) for match in new if match.room])
    change_rooms(connection, affected, sync, now, known)
    _correct_totals(connection, before, after, known)
    on_wood = [after.entrants[one].person for match in new if not match.room for one in match.pair]
    outbox.add(connection, [Notification(person, after.id, Kind.WOODEN) for person in on_wood if person])
    for number, (was, entrant) in enumerate(zip(before.entrants, after.entrants, strict=False)):
        if was is not entrant and games.name_in_a_room(was) != games.name_in_a_room(entrant):
            _rename(connection, after, number, now, known)
    # A flag may have fallen in one of the rooms, and added its result.
    return rows.fetch(connection, tournament_id) or after


def _affected(before: Tournament, after: Tournament) -> dict[str, Match]:
    """Find the rooms that were on, and whose clocks, result or players the change concerns."""

    def people_at(tournament: Tournament, match: Match) -> list[str | None]:
        return [tournament.entrants[one].person for one in match.pair]

    is_paused_or_resumed = before.paused_at != after.paused_at
    return {
        match.room: match
        for match in (after.matches[number] for number in before.running)
        if match.room
        and (is_paused_or_resumed or match.result or people_at(before, match) != people_at(after, match))
    }


def _correct_totals(
    connection: Connection, before: Tournament, after: Tournament, known: Mapping[str, Room]
) -> None:
    """A game that was played counts in its players' totals as the host has corrected it. Ratings stay."""
    corrected = {
        match.room: (was.result, match.result)
        for was, match in zip(before.matches, after.matches, strict=False)
        if match.room and was.result and was.result != match.result
    }
    for room in filter(was_played, lock_rooms(connection, corrected, known).values()):
        for outcome, times in zip(corrected[room.id], (-1, 1), strict=True):
            results.add_to_totals(connection, replace(room, ending=outcome), times)


def _people(connection: Connection, tournament: Tournament, wanted: list[Match]) -> dict[str, Person]:
    ids = (tournament.entrants[one].person for match in wanted for one in match.pair)
    return fetch_many(connection, set(filter(None, ids)))


def _rename(
    connection: Connection, tournament: Tournament, number: int, now: float, known: Mapping[str, Room]
) -> None:
    """Rename an entrant in all their games, since the old name may be one that a class should not see."""
    name, is_trusted = games.name_in_a_room(tournament.entrants[number])
    theirs = (match for match in tournament.matches if number in match.pair)
    seats = {match.room: match.pair.index(number) for match in theirs if match.room}
    for room_id, seat in seats.items():
        rename = partial(games.renamed, seat=seat, name=name, is_trusted=is_trusted)
        change_rooms(connection, [room_id], rename, now, known, partial(games.line_renamed, seat, name))


def begin_deleting(connection: Connection, tournament_id: str) -> None:
    """Delete the tournament and its names. Its rooms follow a few at a time, even after a crash."""
    if not (tournament := rows.fetch(connection, tournament_id, lock=True)):
        raise no_such_tournament()
    previous = rows.fetch(connection, tournament.previous_id, lock=True) if tournament.previous_id else None
    if previous and previous.next_id == tournament_id:
        rows.save(connection, previous, replace(previous, next_id=None), previous.active_at)
    emptied = {"status": rows.DELETED, "name": "", "details": "", "due_at": None}
    connection.execute(update(tournaments).where(tournaments.c.id == tournament_id).values(emptied))
    emit(connection, [PersonChanged(each.person) for each in tournament.entrants if each.person])
    for table in (entries, tournament_codes):
        connection.execute(delete(table).where(table.c.tournament_id == tournament_id))
    emit(connection, [TournamentChanged(tournament_id)])
    followups.begin(connection, Followup(followups.Kind.DELETE_TOURNAMENT, tournament_id))


def delete_some_games(connection: Connection, followup: Followup, now: float) -> bool:
    """Return whether more is left. The latest games go first, since they may be on."""
    tournament_id = followup.subject
    own = matches.c.tournament_id == tournament_id
    query = select(matches.c.number, matches.c.room_id).where(own).order_by(matches.c.number.desc())
    if not (found := dict(connection.execute(query.limit(DELETED_AT_ONCE)).all())):
        connection.execute(delete(tournaments).where(tournaments.c.id == tournament_id))
        followups.ask_for_a_wipe(connection)
        return False
    removals.delete_where(connection, now, rooms.c.id.in_(list(filter(None, found.values()))))
    connection.execute(delete(matches).where(own, matches.c.number.in_(found)))
    return True
