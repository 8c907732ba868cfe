"""The table of a tournament's commands, which its buttons and its JSON routes both use."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, NamedTuple

from app.people.codes import new_short_code
from app.people.person import Person
from app.refusals import Conflict
from app.rooms.results import scoreline
from app.rooms.room import Room
from app.tournaments import entries, invitations, rounds
from app.tournaments.tournament import Tournament, check_host
from pylos.rules.game import Outcome, Reason
from pylos.text import Text

BETWEEN_ROUNDS = 20
RESULTS = {
    "1-0": Outcome(0, Reason.ADJUDICATED),
    "1/2-1/2": rounds.DRAWN,
    "0-1": Outcome(1, Reason.ADJUDICATED),
    "0-0": rounds.VOID,
}

Policy = Callable[[Tournament, float], Tournament]
"""It takes a tournament and the time, and returns the changed one, or the same object if nothing changes."""


class Command(NamedTuple):
    policy: Policy
    by_host: bool = True
    pairs: bool = False
    """Whether it may pair a round, which is too slow to do inside a transaction."""
    changes_every_room: bool = False


def command_for(
    words: Sequence[object],
    person: Person,
    rooms: Mapping[str, Room],
    is_suspect: Callable[[Tournament], bool],
) -> Command | None:
    """`rooms` is where a command that changes every room will find the running games."""
    match words:
        case ["start", int(number)]:
            return Command(partial(rounds.start_round, number=number), pairs=True)
        case ["end-round", int(number)]:
            return Command(
                lambda each, now: rounds.end_round(each, now, number, rooms), changes_every_room=True
            )
        case ["finish"]:
            return Command(lambda each, now: rounds.finish(each, now, rooms), changes_every_room=True)
        case ["pause" | "resume" as verb]:
            return Command(rounds.pause if verb == "pause" else rounds.resume, changes_every_room=True)
        case ["entries", "open" | "closed" as state]:
            return Command(lambda each, _: set_entries(each, state == "open"))
        case ["automatic", "on" | "off" as state]:
            return Command(
                lambda each, _: rounds.set_auto_start(each, BETWEEN_ROUNDS if state == "on" else None)
            )
        case ["result" | "correction" as kind, int(number), str(score)] if score in RESULTS:
            return Command(
                lambda each, now: _enter_result(each, now, number, RESULTS[score], kind == "result")
            )
        case ["bye", int(number), 0 | 1 as points]:
            return Command(lambda each, _: rounds.count_bye(each, number, bool(points)))
        case ["rounds", int(count)]:
            return Command(lambda each, _: rounds.set_rounds(each, count))
        case ["remove", int(number)]:
            return Command(partial(rounds.remove, number=number))
        case ["reopen"]:
            return Command(lambda each, _: rounds.reopen(each))
        case ["rest" | "leave" | "return" | "unpick" as step, int(number)]:
            return Command(lambda each, now: _set_state(each, now, person, number, step), by_host=False)
        case ["join" | "join-as" as verb, str(name)]:
            return Command(
                lambda each, _: _join(each, person, name, is_suspect(each), verb == "join"), by_host=False
            )
        case ["pick", int(number)]:
            return Command(lambda each, _: invitations.pick(each, person, number), by_host=False)
        case ["to-wood", int(number)]:
            return Command(lambda each, _: invitations.move_to_wood(each, number))
        case ["wooden", str(name)]:
            return Command(lambda each, _: entries.add_without_a_device(each, name))
        case ["wooden", list(names)]:
            return Command(lambda each, _: entries.add_a_list(each, names))
        case ["rename", int(number), str(name)]:
            return Command(lambda each, _: entries.rename(each, number, name))
        case ["allow", int(number)]:
            return Command(lambda each, _: entries.update_entrant(each, number, is_trusted=True))
    return None


def set_entries(tournament: Tournament, are_open: bool) -> Tournament:
    return entries.reopen(tournament, new_short_code()) if are_open else entries.close(tournament)


def _enter_result(
    tournament: Tournament, now: float, number: int, result: Outcome, only_if_on: bool
) -> Tournament:
    if (earlier := tournament.match(number).result) == result:
        return tournament
    if earlier and only_if_on:
        text = Text("That game has just ended %(score)s, so nothing was changed.", score=scoreline(earlier))
        raise Conflict("game_over", text)
    return rounds.with_results(tournament, now, {number: result})


def _join(tournament: Tournament, person: Person, name: str, is_suspect: bool, as_before: bool) -> Tournament:
    """A program's token has one user, so it comes back `as_before`, whatever name it sends."""
    if as_before and (own := tournament.number_of(person.id)) is not None:
        return _set_state(tournament, 0, person, own, "return")
    return invitations.join_as(tournament, person, name, is_suspect)


def _set_state(
    tournament: Tournament,
    now: float,
    person: Person,
    number: int,
    verb: Literal["rest", "leave", "return", "unpick"],
) -> Tournament:
    """A player may do this for themselves, and the host for anybody."""
    entrant = tournament.entrant(number)
    if entrant.person != person.id and not (verb == "unpick" and entrant.is_awaited):
        check_host(tournament, person.id)
    if verb == "rest":
        return entries.sit_out(tournament, number, "paused")
    if verb == "leave":
        return rounds.leave(tournament, now, number)
    if verb == "unpick":
        return invitations.unpick(tournament, number)
    if rounds.may_undo_leaving(tournament, number):
        tournament = rounds.reopen(tournament)
    if tournament.is_hosted_by(person.id):
        return entries.bring_back(tournament, number)
    return entries.join(tournament, person, "")
