"""A visitor's role in the tournament that a room belongs to. The room leads nobody else to the tournament."""

from typing import Literal, NamedTuple

from fastapi import Request, Response

from app import access
from app.access import Shown, Viewer
from app.live.site import Site
from app.refusals import NotFound
from app.rooms.results import is_corrected, scoreline
from app.rooms.room import Room
from app.tournaments.entries import REMOVED
from app.tournaments.tournament import Tournament
from app.web.http.cookies import set_cookie
from app.web.room.views.players import person_name, player_name, standings_url
from pylos.text import Text

_VISITED = "pylos_tournament"


class TournamentRole(NamedTuple):
    name: Literal["host", "player", "removed"] | None = None
    words: Text | None = None
    """What the host has done, where the room itself doesn't show it."""
    standings_url: str | None = None
    """A link for somebody who has no other way there."""


async def role_of(site: Site, room: Room, viewer: Viewer) -> TournamentRole:
    if not (room.terms.tournament and (holder := viewer.holder)):
        return TournamentRole()
    is_seated = bool(room.seats_of(holder))
    if is_seated and not room.result:
        return TournamentRole("player")
    try:
        tournament = await site.tournaments.get(room.terms.tournament.id)
    except NotFound:
        return TournamentRole()
    if _sits_for_a_removed_player(tournament, room, holder):
        return TournamentRole("removed", REMOVED)
    if is_seated or tournament.includes(holder):
        is_host = tournament.is_hosted_by(holder) and not is_seated
        return TournamentRole(
            "host" if is_host else "player", _correction(tournament, access.seen_by(viewer, room, is_host))
        )
    entrant = tournament.former_entrant(holder)
    return former_player(room, person_name(entrant.name)) if entrant else TournamentRole()


def former_player(room: Room, name: Text) -> TournamentRole:
    """The role of somebody who has lost their seat. It is empty unless a host can have moved them."""
    url = standings_url(room)
    return TournamentRole(None, plays_elsewhere(name), url) if url else TournamentRole()


def plays_elsewhere(name: Text) -> Text:
    return Text("%(name)s now plays on another device.", name=name)


def _sits_for_a_removed_player(tournament: Tournament, room: Room, holder: str) -> bool:
    """The seat decides and not the person, since a device keeps its old games when its place moves on."""
    pairs = (match.pair for match in tournament.matches if match.room == room.id)
    return any(
        tournament.entrants[pair[seat]].state == "removed" for pair in pairs for seat in room.seats_of(holder)
    )


def _correction(tournament: Tournament, room: Shown) -> Text | None:
    if not room.result:
        return None
    counted = next((match.result for match in tournament.matches if match.room == room.id), None)
    if not (counted and is_corrected(room, counted)):
        return None
    if counted.winner is None:
        return Text("The host changed the result to %(score)s.", score=scoreline(counted))
    return Text("The host gave this game to %(name)s.", name=player_name(room, counted.winner))


def note_a_visit(request: Request, response: Response, tournament_id: str) -> None:
    """A cookie lets a visitor's way back stay out of the room's address, which they may pass on."""
    set_cookie(request, response, _VISITED, tournament_id, seconds=24 * 3600, path="/r/")


def came_from_its_tournament(request: Request, room: Room) -> bool:
    return room.terms.tournament is not None and request.cookies.get(_VISITED) == room.terms.tournament.id
