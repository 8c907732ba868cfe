"""Who belongs to the tournament that a room is part of. A room's link leads nobody else to it."""

from typing import Literal

from app.refusals import NotFound
from app.rooms.room import Room
from app.web.http.site import Site
from app.web.room.views.players import scoreline


async def part_in_tournament(site: Site, room: Room, holder: str | None) -> Literal["host", "player"] | None:
    if not (room.terms.tournament and holder):
        return None
    if room.seats_of(holder):
        return "player"
    try:
        tournament = await site.tournaments.get(room.terms.tournament.id)
    except NotFound:
        return None
    return "host" if tournament.is_hosted_by(holder) else "player" if tournament.includes(holder) else None


async def corrected_score(site: Site, room: Room) -> str | None:
    """What its tournament counts, if the host has made that differ from how the game ended."""
    if not (room.terms.tournament and room.result):
        return None
    try:
        tournament = await site.tournaments.get(room.terms.tournament.id)
    except NotFound:
        return None
    counted = next((match.result for match in tournament.matches if match.room == room.id), None)
    return score if counted and (score := scoreline(counted)) != scoreline(room.result) else None
