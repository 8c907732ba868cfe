"""Taking a message or a name off the site, wherever it stands."""

import json
from dataclasses import replace

from sqlalchemy import Connection, select, update

from app.rooms.changes import unchanged
from app.rooms.handover import unnamed
from app.rooms.reports import Report
from app.rooms.room import ChatMessage
from app.store import blocks, followups, reports, words
from app.store.chat import rooms_with_lines_of
from app.store.events import DeviceChanged, emit
from app.store.followups import Followup, Kind
from app.store.rooms import change_rooms
from app.store.schema import devices, entries, members, people
from app.store.series import games_of
from app.store.tournaments import changes, rows
from app.tournaments.entries import update_entrant
from app.tournaments.tournament import Tournament

_TOURNAMENT = "/t/"


def remove_line(connection: Connection, room_id: str, removed: ChatMessage, now: float) -> None:
    """A rematch has a copy of the chat, and so has a report."""

    def without(line: ChatMessage) -> ChatMessage | None:
        return None if (line.number, line.text) == (removed.number, removed.text) else line

    series = games_of(connection, room_id)
    change_rooms(connection, series, unchanged, now, {}, without)
    reports.edit_lines(connection, without, lambda report: report.reported.room in (room_id, *series))
    followups.ask_for_a_wipe(connection)


def reset_name(connection: Connection, report: Report) -> None:
    """Nobody can type the name again. Taking it off rooms and tournaments is the follow-up."""
    person, reported = report.person, report.reported
    words.add_reset(connection, reported.name)
    if person:
        own = people.c.id == person, people.c.name == reported.name
        connection.execute(update(people).where(*own).values(name=""))
        blocks.unname(connection, person, reported.name)
        hashes = connection.scalars(select(devices.c.hash).where(devices.c.person == person))
        emit(connection, map(DeviceChanged, hashes))
    details = json.dumps([reported.name, reported.room, reported.tournament])
    followups.begin(connection, Followup(Kind.RESET_NAME, report.id, person, details))


def unname_some(connection: Connection, followup: Followup, now: float) -> bool:
    person, (name, room_id, tournament_id) = followup.target, json.loads(followup.details)

    def edit_line(line: ChatMessage) -> ChatMessage:
        return replace(line, name="") if line.name == name and line.person in (None, person) else line

    def edit_entrants(tournament: Tournament, now: float) -> Tournament:
        for number, entrant in enumerate(tournament.entrants):
            if (entrant.name, entrant.person) == (name, person):
                tournament = update_entrant(tournament, number, name="")
        return tournament

    places = followups.next_of(connection, followup, _places(connection, person, room_id, tournament_id))
    entered = [place.removeprefix(_TOURNAMENT) for place in places if place.startswith(_TOURNAMENT)]
    for own in (each for each in entered if rows.fetch(connection, each)):
        changes.change(connection, own, edit_entrants, now, {})
    room_ids = [place for place in places if not place.startswith(_TOURNAMENT)]
    change_rooms(connection, room_ids, lambda room, _: unnamed(room, person, name), now, {}, edit_line)
    if not places:
        followups.ask_for_a_wipe(connection)
    return bool(places)


def _places(
    connection: Connection, person: str | None, room_id: str | None, tournament_id: str | None
) -> list[str]:
    rooms, tournaments = (
        games_of(connection, room_id) if room_id else [],
        [tournament_id] if tournament_id else [],
    )
    if person:
        rooms += connection.scalars(select(members.c.room_id).where(members.c.holder == person))
        rooms += rooms_with_lines_of(connection, person)
        tournaments += connection.scalars(select(entries.c.tournament_id).where(entries.c.person == person))
    return rooms + [_TOURNAMENT + each for each in tournaments]
