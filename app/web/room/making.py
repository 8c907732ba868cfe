"""Making a room, for every route that does."""

from dataclasses import replace
from typing import NamedTuple

from app.live.fairness import asker
from app.people.person import Person
from app.refusals import Malformed
from app.rooms import computer, seats
from app.rooms.clock import Clock
from app.rooms.room import Room, Terms, Visibility
from app.rooms.tokens import new_room_id
from app.rules.history import History
from app.text import Text
from app.web.http.site import Site
from app.web.room.challenges import invitation_for
from app.web.room.computer import check_level


class Wish(NamedTuple):
    history: History
    seats: tuple[int, ...]
    """Those that the maker takes."""
    name: str
    visibility: Visibility = "listed"
    clock: Clock | None = None
    computer: int | None = None
    """Its level, in every other seat."""
    rated: bool = False
    opponent: str | None = None

    def is_met_by(self, room: Room) -> bool:
        """Whichever side is whose."""
        clocks = (self.clock, self.clock and self.clock.afresh(swapped=True))
        return (room.game, room.terms.rated) == (self.history.game, self.rated) and room.clock in clocks


async def open_room(site: Site, wish: Wish, holder: str, person: Person | None) -> Room:
    invited, visibility = None, wish.visibility
    if wish.opponent is not None:
        if len(wish.seats) != 1:
            raise Malformed("bad_challenge", Text("Whoever makes a challenge takes one seat in it."))
        invited = await invitation_for(site, person, wish.opponent)
        visibility = "listed" if visibility == "open" else visibility
    now, terms = site.hall.now(), Terms(wish.rated, invited=invited)
    room = seats.new_room(new_room_id(), wish.history, now, visibility, wish.clock, holder, terms)
    room = replace(room, host_person=person.id if person else None, origin=asker.get().origin)
    for seat in wish.seats:
        room = seats.sit(room, now, holder, wish.name, seat, person)
    if wish.computer is not None:
        await check_level(site, room.game, wish.computer)
        room = computer.fill_seats(room, now, holder, wish.computer)
    return await site.hall.open(room)
