"""Getting a tournament for a route: as its host, or as the asker may see it."""

from starlette.requests import HTTPConnection

from app import access
from app.tournaments.tournament import Tournament
from app.web.http.site import site_of
from app.web.http.visitors import required_person, viewer_of


async def hosted(connection: HTTPConnection, tournament_id: str) -> Tournament:
    return await site_of(connection).tournaments.hosted_by(tournament_id, required_person(connection))


async def seen(connection: HTTPConnection, tournament_id: str) -> Tournament:
    tournament = await site_of(connection).tournaments.get(tournament_id)
    return access.tournament_seen_by(viewer_of(connection), tournament)


def personal_viewer(connection: HTTPConnection) -> access.Viewer:
    """Refuse anybody who is not a person."""
    required_person(connection)
    return viewer_of(connection)
