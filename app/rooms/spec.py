"""What somebody asks for when they make a room, and the room that it gives."""

from dataclasses import replace
from typing import NamedTuple

from app.people.person import Person
from app.rooms import computer, seats
from app.rooms.clock import Clock
from app.rooms.room import Room, Visibility
from app.rooms.terms import Invited, Terms
from app.rooms.tokens import new_room_id
from app.rules.history import History


class RoomSpec(NamedTuple):
    history: History
    seats: tuple[int, ...]
    """The seats that the maker takes."""
    name: str
    visibility: Visibility = "listed"
    clock: Clock | None = None
    computer: int | None = None
    """The level at which the computer takes every other seat."""
    rated: bool = False
    opponent: str | None = None
    """The person to challenge."""

    def is_met_by(self, room: Room) -> bool:
        """Whether the room has this game, clock and rating, whoever plays which side."""
        clocks = (self.clock, self.clock and self.clock.afresh(swapped=True))
        return (room.game, room.terms.rated) == (self.history.game, self.rated) and room.clock in clocks

    def build(self, now: float, holder: str, person: Person | None, invited: Invited | None) -> Room:
        visibility = "listed" if invited and self.visibility == "open" else self.visibility
        terms = Terms(self.rated, invited=invited)
        room = seats.new_room(new_room_id(), self.history, now, visibility, self.clock, holder, terms)
        room = replace(room, host_person=person.id if person else None)
        for seat in self.seats:
            room = seats.sit(room, now, holder, self.name, seat, person)
        return room if self.computer is None else computer.fill_seats(room, now, holder, self.computer)
