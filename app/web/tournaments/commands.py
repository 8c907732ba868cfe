"""What the pages and the JSON routes both do to a tournament."""

from functools import partial
from typing import Literal

from fastapi import Request
from starlette.requests import HTTPConnection

from app.people.codes import new_short_code
from app.people.person import Person
from app.refusals import Conflict, Forbidden
from app.rooms.tokens import hash_secret, new_room_id
from app.rooms.typed import clean_name
from app.rules.game import Outcome, Reason
from app.store.tournaments.changes import Command
from app.text import Text
from app.tournaments import entries, rounds
from app.tournaments.conditions import validated
from app.tournaments.tournament import Conditions, Tournament, check_host
from app.web.http.site import site_of
from app.web.http.visitors import required_person
from app.web.room.views.players import scoreline

Score = Literal["1-0", "1/2-1/2", "0-1", "0-0"]
RESULTS: dict[str, Outcome] = {
    "1-0": Outcome(0, Reason.ADJUDICATED),
    "1/2-1/2": rounds.DRAWN,
    "0-1": Outcome(1, Reason.ADJUDICATED),
    "0-0": rounds.VOID,
}


def check_they_are_on(connection: HTTPConnection) -> None:
    if not site_of(connection).settings.tournaments:
        raise Forbidden("turned_off", Text("Tournaments are turned off on this server."))


async def make(
    request: Request, host: Person, name: str, conditions: Conditions, between_rounds: float | None
) -> Tournament:
    site = site_of(request)
    tournament = Tournament(
        new_room_id(),
        clean_name(name),
        host.id,
        validated(conditions),
        site.now(),
        code=new_short_code(),
    )
    return await site.tournaments.open(rounds.set_auto_start(tournament, between_rounds))


async def hosted(request: Request, tournament_id: str) -> Tournament:
    person, tournament = required_person(request), await site_of(request).tournaments.get(tournament_id)
    check_host(tournament, person.id)
    return tournament


async def as_host(
    request: Request, tournament_id: str, command: Command, every_room: bool = False
) -> Tournament:
    tournaments, tournament = site_of(request).tournaments, await hosted(request, tournament_id)
    known = await tournaments.rooms(tournament, tournament.running) if every_room else None
    return await tournaments.change(tournament_id, command, known)


async def start_round(request: Request, tournament_id: str, number: int) -> Tournament:
    tournament = await hosted(request, tournament_id)
    return await site_of(request).tournaments.pair(tournament, partial(rounds.start_round, number=number))


async def join(request: Request, tournament_id: str, person: Person, name: str) -> Tournament:
    return await site_of(request).tournaments.change(
        tournament_id, lambda tournament, _: entries.join(tournament, person, name)
    )


async def set_state(
    request: Request, tournament_id: str, number: int, state: Literal["in", "paused", "left"]
) -> Tournament:
    """For the player themselves, or the host."""
    person = required_person(request)

    def command(tournament: Tournament, now: float) -> Tournament:
        if tournament.entrant(number).person != person.id:
            check_host(tournament, person.id)
        if state != "in":
            return entries.sit_out(tournament, number, state)
        if tournament.is_hosted_by(person.id):
            return entries.bring_back(tournament, number)
        return entries.join(tournament, person, "")

    return await site_of(request).tournaments.change(tournament_id, command)


def enter_result(number: int, score: str, only_if_on: bool = False) -> Command:
    def command(tournament: Tournament, now: float) -> Tournament:
        if (result := tournament.match(number).result) == RESULTS[score]:
            return tournament
        if result and only_if_on:
            text = Text(
                "That game has just ended %(score)s, so nothing was changed.", score=scoreline(result)
            )
            raise Conflict("game_over", text)
        return rounds.with_results(tournament, now, {number: RESULTS[score]})

    return command


def set_entries(are_open: bool) -> Command:
    return lambda tournament, _: (
        entries.reopen(tournament, new_short_code()) if are_open else entries.close(tournament)
    )


async def offer_place(request: Request, tournament_id: str, number: int) -> str:
    """The code that takes it."""
    code = new_short_code()
    await as_host(request, tournament_id, partial(entries.offer_place, number=number, code=hash_secret(code)))
    return code


async def note_visit(connection: HTTPConnection, tournament: Tournament, person: str | None) -> None:
    """A program that follows the tournament has come to its game."""
    site, number = site_of(connection), tournament.number_of(person)
    if number is not None and number in tournament.playing:
        for room in (await site.tournaments.rooms(tournament, [tournament.playing[number]])).values():
            site.roll_call.note(room, person)
