"""Who belongs to the tournament that a room is part of. A room's link leads nobody else to it."""

from typing import Literal, NamedTuple

from app.refusals import NotFound
from app.rooms.room import Room
from app.text import Text
from app.tournaments.tournament import Tournament
from app.web.http.site import Site
from app.web.room.views.players import person_name, player_name, scoreline


class Insider(NamedTuple):
    part: Literal["host", "player"] | None = None
    words: Text | None = None
    """What the host has done, where the room itself doesn't show it."""
    standings_url: str | None = None
    """For somebody who has no other way there."""


async def insider_of(site: Site, room: Room, holder: str | None) -> Insider:
    if not (room.terms.tournament and holder):
        return Insider()
    is_seated = bool(room.seats_of(holder))
    if is_seated and not room.result:
        return Insider("player")
    try:
        tournament = await site.tournaments.get(room.terms.tournament.id)
    except NotFound:
        return Insider()
    if is_seated or tournament.includes(holder):
        return Insider(
            "host" if tournament.is_hosted_by(holder) and not is_seated else "player",
            _correction(tournament, room),
        )
    entrant = tournament.former_entrant(holder)
    return moved_on(tournament.id, person_name(entrant.name)) if entrant else Insider()


def moved_on(tournament_id: str, name: Text) -> Insider:
    return Insider(None, Text("%(name)s now plays on another device.", name=name), f"/t/{tournament_id}")


def _correction(tournament: Tournament, room: Room) -> Text | None:
    if not room.result:
        return None
    counted = next((match.result for match in tournament.matches if match.room == room.id), None)
    if not counted or scoreline(counted) == scoreline(room.result):
        return None
    if counted.winner is None:
        return Text("The host changed the result to %(score)s.", score=scoreline(counted))
    return Text("The host gave this game to %(name)s.", name=player_name(room, counted.winner))
