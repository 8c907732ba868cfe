"""Adds, renames and withdraws a tournament's entrants, and moves their places between devices."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import count
from typing import Any, Literal

from app import codes
from app.codes import OneTimeCode
from app.people.person import Person
from app.refusals import Conflict, Forbidden, NotFound
from app.tournaments.formats import MAX_PLAYERS
from app.tournaments.standings import scores
from app.tournaments.tournament import Entrant, Tournament, check_not_over
from pylos.refusals import Malformed
from pylos.text import Text, quoted
from pylos.typed import MAX_NAME, clean_name, one_line, plain_form

# Those who left or were removed free their places, but stay in the list.
MAX_LISTED = 2 * MAX_PLAYERS
REMOVED = Text("The host has removed you from this tournament.")


def update_entrant(tournament: Tournament, number: int, **changes: Any) -> Tournament:
    before, entrants = tournament.entrant(number), tournament.entrants
    if (after := replace(before, **changes)) == before:
        return tournament
    return replace(tournament, entrants=(*entrants[:number], after, *entrants[number + 1 :]))


def join(tournament: Tournament, person: Person, name: str, is_suspect: bool = False) -> Tournament:
    """Enters a person. If they have joined before, they come back under the name that they had."""
    check_not_over(tournament)
    if (number := tournament.number_of(person.id)) is not None:
        if tournament.entrants[number].state == "removed":
            raise Forbidden("removed", REMOVED)
        return bring_back(tournament, number)
    if not tournament.code and not tournament.is_hosted_by(person.id):
        raise entries_closed()
    check_bots(tournament, person)
    (name,) = told_apart([clean_name(name) or f"#{len(tournament.entrants) + 1}"], tournament.entrants)
    is_the_host = tournament.is_hosted_by(person.id)
    return added(
        tournament, Entrant(name, person.id, bot=person.bot, is_trusted=is_the_host, is_suspect=is_suspect)
    )


def add_without_a_device(tournament: Tournament, name: str) -> Tournament:
    """Adds a player on a wooden board. The name must be new, so a double click adds only one."""
    check_not_over(tournament)
    return added(tournament, Entrant(_unique_name(tournament, name), is_trusted=True))


def add_a_list(tournament: Tournament, names: Sequence[str]) -> Tournament:
    """Adds every name on a wooden board, with a number if it is taken. The same list again adds nothing."""
    check_not_over(tournament)
    if len(names) > MAX_LISTED:
        raise _full(tournament)
    if not (names := list(filter(None, map(one_line, names)))):
        raise _no_name()
    if too_long := next((name for name in names if len(name) > MAX_NAME), None):
        text = Text(
            "%(name)s is too long: a name can have at most %(n)s characters.",
            name=quoted(too_long),
            n=MAX_NAME,
        )
        raise Malformed("name_too_long", text)
    earlier, latest = tournament.entrants[: -len(names)], tournament.entrants[-len(names) :]
    if [each.name for each in latest if each.state == "in" and not each.person] == told_apart(names, earlier):
        return tournament
    for name in told_apart(names, tournament.entrants):
        tournament = added(tournament, Entrant(name, is_trusted=True))
    return tournament


def told_apart(names: Sequence[str], entrants: Sequence[Entrant]) -> list[str]:
    """Numbers each name that an entrant or an earlier name has, without taking a later name's number."""
    taken = {plain_form(each.name) for each in entrants if each.state != "removed"}
    wanted, unique = set(map(plain_form, names)), []
    for name in names:
        if plain_form(name) in taken:
            numbered = (f"{name[: MAX_NAME - 4]} {number}" for number in count(2))
            name = next(each for each in numbered if plain_form(each) not in taken | wanted)
        taken.add(plain_form(name))
        unique.append(name)
    return unique


def added(tournament: Tournament, entrant: Entrant) -> Tournament:
    _check_capacity(tournament)
    if len(tournament.entrants) >= MAX_LISTED:
        raise Conflict(
            "tournament_full", Text("This tournament takes no more players: too many have joined and left.")
        )
    return replace(tournament, entrants=(*tournament.entrants, entrant))


def _check_capacity(tournament: Tournament) -> None:
    if len(tournament.participants) >= tournament.format.max_players:
        raise _full(tournament)


def _full(tournament: Tournament) -> Conflict:
    most = tournament.format.max_players
    return Conflict("tournament_full", Text("This tournament is full: it takes %(n)s players.", n=most))


def entries_closed() -> Conflict:
    return Conflict("entries_closed", Text("Entries to this tournament are closed."))


def already_in() -> Conflict:
    return Conflict("already_in", Text("This device already has a place in the tournament."))


def _no_name() -> Malformed:
    return Malformed("no_name", Text("Type a name."))


def check_bots(tournament: Tournament, person: Person) -> None:
    if person.bot and not tournament.conditions.bots:
        raise Forbidden("no_bots", Text("The host does not let bots enter this tournament."))


def _is_taken(tournament: Tournament, name: str, but: int | None = None) -> bool:
    return any(
        plain_form(other.name) == plain_form(name) and number != but and other.state != "removed"
        for number, other in enumerate(tournament.entrants)
    )


def _unique_name(tournament: Tournament, typed: str, number: int | None = None) -> str:
    if not (name := clean_name(typed)):
        raise _no_name()
    if _is_taken(tournament, name, number):
        raise Conflict("name_taken", Text("Somebody in this tournament already has that name."))
    return name


def rename(tournament: Tournament, number: int, name: str) -> Tournament:
    return update_entrant(tournament, number, name=_unique_name(tournament, name, number), is_trusted=True)


def sit_out(tournament: Tournament, number: int, state: Literal["paused", "left"]) -> Tournament:
    """Stops pairing an entrant. A game that they are playing continues."""
    check_not_over(tournament)
    entrant = tournament.entrant(number)
    # Whoever leaves a name that they have only just picked may have picked another's.
    has_only_come = (
        tournament.previous_id
        and entrant.person
        and entrant.is_participating
        and number not in tournament.paired
    )
    if state == "left" and (entrant.state == "invited" or has_only_come):
        return update_entrant(tournament, number, state="declined")
    return update_entrant(tournament, number, state=state) if entrant.is_participating else tournament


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
    check_bots(tournament, person)
    if (own := tournament.number_of(person.id)) not in (None, used.grants):
        assert own is not None
        is_paired = any(own in match.pair for match in tournament.matches)
        if is_paired and tournament.entrants[own].state != "removed":
            raise already_in()
        state = tournament.entrants[own].state if tournament.entrants[own].is_awaited else "removed"
        tournament = update_entrant(tournament, own, person=None, state=state)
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
    if not target:
        return _vacated(update_entrant(tournament, number, name=""), number)
    theirs, totals = tournament.number_of(target), scores(tournament)
    assert theirs is not None

    def weight(one: int) -> tuple[bool, float, int]:
        games = sum(one in match.pair for match in tournament.matches)
        return tournament.entrants[one].state != "removed", totals[one], games

    # Of two entries, the one with more points is kept. It is paired again if either was going to be.
    kept, dropped = sorted((theirs, number), key=weight, reverse=True)
    state = "in" if tournament.entrants[dropped].state == "in" else tournament.entrants[kept].state
    return update_entrant(_vacated(tournament, dropped), kept, person=target, state=state)


def _vacated(tournament: Tournament, number: int) -> Tournament:
    state = "removed" if tournament.entrants[number].state == "removed" else "left"
    return update_entrant(tournament, number, person=None, state=state)


def no_such_code() -> NotFound:
    return NotFound(
        "no_such_code", Text("No tournament has this code. Check it, or ask whether entries are closed.")
    )
