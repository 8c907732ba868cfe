"""Adds, renames and withdraws a tournament's entrants, and moves their places between devices."""

from dataclasses import replace
from itertools import count
from typing import Any, Literal

from app import codes
from app.codes import OneTimeCode
from app.people.person import Person
from app.refusals import Conflict, Forbidden, Malformed, NotFound
from app.rooms.typed import MAX_NAME, clean_name, look_alike
from app.text import Text
from app.tournaments.conditions import MAX_PLAYERS, max_players
from app.tournaments.tournament import Entrant, Tournament, check_not_over

# Those who left or were removed free their places, but stay in the list.
MAX_LISTED = 2 * MAX_PLAYERS


def update_entrant(tournament: Tournament, number: int, **changes: Any) -> Tournament:
    before, entrants = tournament.entrant(number), tournament.entrants
    if (after := replace(before, **changes)) == before:
        return tournament
    return replace(tournament, entrants=(*entrants[:number], after, *entrants[number + 1 :]))


def join(tournament: Tournament, person: Person, name: str) -> Tournament:
    """Enters a person. If they have joined before, they come back under the name that they had."""
    check_not_over(tournament)
    if (number := tournament.number_of(person.id)) is not None:
        if tournament.entrants[number].state == "removed":
            raise Forbidden("removed", Text("The host has removed you from this tournament."))
        return bring_back(tournament, number)
    if not tournament.code and not tournament.is_hosted_by(person.id):
        raise Conflict("entries_closed", Text("Entries to this tournament are closed."))
    _check_bots(tournament, person)
    return _added(tournament, Entrant(_numbered_name(tournament, name), person.id, bot=person.bot))


def add_without_a_device(tournament: Tournament, name: str) -> Tournament:
    """Adds a player on a wooden board. The name must be new, so a double click adds only one."""
    check_not_over(tournament)
    return _added(tournament, Entrant(_unique_name(tournament, name)))


def _added(tournament: Tournament, entrant: Entrant) -> Tournament:
    _check_capacity(tournament)
    if len(tournament.entrants) >= MAX_LISTED:
        raise Conflict(
            "tournament_full", Text("This tournament takes no more players: too many have joined and left.")
        )
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def _check_capacity(tournament: Tournament) -> None:
    if sum(entrant.is_participating for entrant in tournament.entrants) >= (
        most := max_players(tournament.conditions)
    ):
        raise Conflict("tournament_full", Text("This tournament is full: it takes %(n)s players.", n=most))


def _check_bots(tournament: Tournament, person: Person) -> None:
    if person.bot and not tournament.conditions.bots:
        raise Forbidden("no_bots", Text("The host does not let bots enter this tournament."))


def _is_taken(tournament: Tournament, name: str, but: int | None = None) -> bool:
    return any(
        look_alike(other.name, name) and number != but and other.state != "removed"
        for number, other in enumerate(tournament.entrants)
    )


def _numbered_name(tournament: Tournament, typed: str) -> str:
    """Makes a name unique: a second Ada becomes "Ada 2", and an empty name becomes a number."""
    name = clean_name(typed) or f"#{len(tournament.entrants) + 1}"
    if not _is_taken(tournament, name):
        return name
    stem = name[: MAX_NAME - 4]
    taken = {other.name.casefold() for other in tournament.entrants}
    return next(free for n in count(2) if (free := f"{stem} {n}").casefold() not in taken)


def _unique_name(tournament: Tournament, typed: str, number: int | None = None) -> str:
    if not (name := clean_name(typed)):
        raise Malformed("no_name", Text("Type a name."))
    if _is_taken(tournament, name, number):
        raise Conflict("name_taken", Text("Somebody in this tournament already has that name."))
    return name


def rename(tournament: Tournament, number: int, name: str) -> Tournament:
    return update_entrant(tournament, number, name=_unique_name(tournament, name, number))


def sit_out(tournament: Tournament, number: int, state: Literal["paused", "left"]) -> Tournament:
    """Stops pairing an entrant. A game that they are playing continues."""
    check_not_over(tournament)
    return (
        update_entrant(tournament, number, state=state)
        if tournament.entrant(number).is_participating
        else tournament
    )


def bring_back(tournament: Tournament, number: int) -> Tournament:
    if not tournament.entrant(number).is_participating:
        _check_capacity(tournament)
    return update_entrant(tournament, number, state="in")


def close(tournament: Tournament) -> Tournament:
    return replace(tournament, code=None) if tournament.code else tournament


def reopen(tournament: Tournament, code: str) -> Tournament:
    check_not_over(tournament)
    return tournament if tournament.code else replace(tournament, code=code)


def offer_place(tournament: Tournament, now: float, number: int, code: str) -> Tournament:
    """Stores a code that moves an entrant's place to another device, replacing any earlier code."""
    check_not_over(tournament)
    tournament.entrant(number)
    return replace(tournament, place_codes=codes.issue(tournament.place_codes, code, number, now))


def find_place(tournament: Tournament, now: float, code: str) -> OneTimeCode[int]:
    if found := codes.find(tournament.place_codes, code, now):
        return found
    raise no_such_code()


def take_place(tournament: Tournament, now: float, person: Person, code: str) -> Tournament:
    """Gives a place to whoever has its code. Another entry of theirs is dropped; a paired one is an error."""
    used = find_place(tournament, now, code)
    _check_bots(tournament, person)
    if (own := tournament.number_of(person.id)) not in (None, used.grants):
        assert own is not None
        is_paired = any(own in match.pair for match in tournament.matches)
        if is_paired and tournament.entrants[own].state != "removed":
            raise Conflict("already_in", Text("This device already has a place in the tournament."))
        tournament = update_entrant(tournament, own, person=None, state="removed")
    was = tournament.entrant(used.grants)
    holders = {"person": person.id, "former": was.former if was.person == person.id else was.person}
    tournament = update_entrant(bring_back(tournament, used.grants), used.grants, bot=person.bot, **holders)
    return replace(tournament, place_codes=codes.without(tournament.place_codes, used))


def transfer_person(tournament: Tournament, person: str, target: str | None) -> Tournament:
    """Transfers a merged person's roles, or clears a deleted one's. Results stay for their opponents."""
    if tournament.host == person:
        tournament = replace(tournament, host=target)
    if (number := tournament.number_of(person)) is None:
        return tournament
    if target and tournament.number_of(target) is None:
        return update_entrant(tournament, number, person=target)
    entrant = tournament.entrants[number]
    state = "left" if entrant.is_participating else entrant.state
    return update_entrant(tournament, number, person=None, state=state, name=entrant.name if target else "")


def no_such_code() -> NotFound:
    return NotFound(
        "no_such_code", Text("No tournament has this code. Check it, or ask whether entries are closed.")
    )
