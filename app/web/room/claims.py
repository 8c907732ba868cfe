"""Claiming a game from somebody who has gone, which only the site's attendance can tell."""

from app.live.rooms import Command
from app.rooms import endings
from app.rooms.room import Room
from app.web.http.site import Site


def may_claim(site: Site, room: Room, seats: tuple[int, ...]) -> bool:
    if not room.clock or room.turn in seats:
        return False
    last_seen = site.attendance.last_seen(room.id, room.turn)
    return endings.may_claim(room, site.now(), seats, last_seen, site.settings.claim_after_seconds)


def claim(site: Site, holder: str | None, draw: bool) -> Command:
    def command(room: Room, now: float) -> Room:
        last_seen = site.attendance.last_seen(room.id, room.turn)
        return endings.claim(room, now, holder, draw, last_seen, site.settings.claim_after_seconds)

    return command
