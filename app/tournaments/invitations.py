"""Next week's tournament. An invitation is to a name, since a school's tablets change hands."""

from collections.abc import Set
from dataclasses import replace

from app.people.person import Person
from app.refusals import Conflict, Forbidden
from app.tournaments import entries
from app.tournaments.tournament import Tournament, check_not_over
from pylos.text import Text
from pylos.typed import one_line, plain_form


def carried_over(previous: Tournament, tournament: Tournament, unwelcome: Set[str]) -> Tournament:
    """Enters an earlier tournament's wooden players and its host, and invites the others who are missing."""
    names = {plain_form(each.name) for each in tournament.entrants}
    for was in previous.entrants:
        if plain_form(was.name) in names or tournament.number_of(was.person) is not None:
            continue
        is_gone = was.state == "removed" or (was.state == "left" and not was.person)
        if is_gone or was.person in unwelcome or (was.bot and not tournament.conditions.bots):
            continue
        is_in = (
            was.person == tournament.host
            if was.person
            else was.is_participating and not was.usually_has_a_device
        )
        entrant = replace(was, state="in" if is_in else "invited", former=None, usually_has_a_device=False)
        tournament = entries.added(tournament, entrant)
    return replace(tournament, previous_id=previous.id)


def is_free_to_pick(tournament: Tournament, person: str | None) -> bool:
    """Whether they have no place here, but perhaps the invitation of whoever had their device."""
    if (own := tournament.number_of(person)) is not None:
        return tournament.entrants[own].is_awaited
    return bool(tournament.code) or tournament.is_hosted_by(person)


def pick(tournament: Tournament, person: Person, number: int) -> Tournament:
    check_not_over(tournament)
    entrant, own = tournament.entrant(number), tournament.number_of(person.id)
    if own == number:
        return entries.join(tournament, person, "")
    if own is not None and tournament.entrants[own].state == "removed":
        raise Forbidden("removed", entries.REMOVED)
    if not is_free_to_pick(tournament, person.id):
        raise entries.entries_closed() if own is None else entries.already_in()
    if not entrant.is_awaited:
        raise Conflict(
            "name_taken", Text("Somebody has just picked that name. If it is yours, tell the host.")
        )
    entries.check_bots(tournament, person)
    tournament = entries.bring_back(_without_the_device(tournament, person), number)
    return entries.update_entrant(tournament, number, person=person.id, bot=person.bot)


def join_as(tournament: Tournament, person: Person, name: str, is_suspect: bool) -> Tournament:
    """Enters whoever types this name. An invited name is theirs, whatever the device."""
    if is_free_to_pick(tournament, person.id):
        typed = plain_form(one_line(name))
        for number, entrant in enumerate(tournament.entrants):
            if entrant.is_awaited and typed and plain_form(entrant.name) == typed:
                return pick(tournament, person, number)
        tournament = _without_the_device(tournament, person)
    return entries.join(tournament, person, name, is_suspect)


def _without_the_device(tournament: Tournament, person: Person) -> Tournament:
    own = tournament.number_of(person.id)
    return tournament if own is None else entries.update_entrant(tournament, own, person=None)


def may_unpick(tournament: Tournament, number: int) -> bool:
    entrant = tournament.entrants[number]
    has_only_come = entrant.is_participating and number not in tournament.paired and not tournament.is_over
    return bool(tournament.previous_id and entrant.person and has_only_come)


def unpick(tournament: Tournament, number: int) -> Tournament:
    """Undoes a wrong pick: the device is free, and the name is invited again."""
    if tournament.entrant(number).is_awaited:
        return tournament
    if not may_unpick(tournament, number):
        raise Conflict(
            "already_paired", Text("They have been paired. Give the place to another device instead.")
        )
    return entries.update_entrant(tournament, number, person=None, state="invited")


def may_move_to_wood(tournament: Tournament, number: int) -> bool:
    entrant = tournament.entrants[number]
    has_a_device = entrant.person and entrant.is_participating and number not in tournament.playing
    return bool(entrant.is_awaited or has_a_device) and not tournament.is_over


def move_to_wood(tournament: Tournament, number: int) -> Tournament:
    check_not_over(tournament)
    entrant = tournament.entrant(number)
    if entrant.is_participating and not entrant.person:
        return tournament
    if number in tournament.playing:
        raise Conflict("games_on", Text("Games are still on."))
    tournament = entries.bring_back(tournament, number)
    return entries.update_entrant(tournament, number, person=None, usually_has_a_device=True)
