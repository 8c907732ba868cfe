"""Making a room, for every route that does."""

from dataclasses import replace
from typing import NamedTuple

from app.fairness import current_client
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


class RoomSpec(NamedTuple):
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


async def open_room(site: Site, spec: RoomSpec, holder: str, person: Person | None) -> Room:
    invited, visibility = None, spec.visibility
    if spec.opponent is not None:
        if len(spec.seats) != 1:
            raise Malformed("bad_challenge", Text("Whoever makes a challenge takes one seat in it."))
        invited = await invitation_for(site, person, spec.opponent)
        visibility = "listed" if visibility == "open" else visibility
    now, terms = site.now(), Terms(spec.rated, invited=invited)
    room = seats.new_room(new_room_id(), spec.history, now, visibility, spec.clock, holder, terms)
    room = replace(room, host_person=person.id if person else None, origin=current_client.get().origin)
    for seat in spec.seats:
        room = seats.sit(room, now, holder, spec.name, seat, person)
    if spec.computer is not None:
        await check_level(site, room.game, spec.computer)
        room = computer.fill_seats(room, now, holder, spec.computer)
    return await site.rooms.add(room)
