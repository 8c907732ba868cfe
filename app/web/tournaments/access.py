"""The checks that a tournament's routes begin with."""

from starlette.requests import HTTPConnection

from app.refusals import Forbidden
from app.text import Text
from app.tournaments.tournament import Tournament
from app.web.http.site import site_of
from app.web.http.visitors import required_person


def check_they_are_on(connection: HTTPConnection) -> None:
    if not site_of(connection).settings.tournaments:
        raise Forbidden("turned_off", Text("Tournaments are turned off on this server."))


async def hosted(connection: HTTPConnection, tournament_id: str) -> Tournament:
    return await site_of(connection).tournaments.hosted_by(tournament_id, required_person(connection))
