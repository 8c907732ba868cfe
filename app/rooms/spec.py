"""What somebody asks for when they make a room, and the room that it gives."""

from dataclasses import replace
from typing import NamedTuple

from app.people.person import Person
from app.rooms import computer, one_device, seats
from app.rooms.clock import Clock
from app.rooms.room import Room, Visibility
from app.rooms.terms import Invited, Terms
from app.rooms.tokens import new_room_id
from pylos.computer.levels import Opponent
from pylos.rules.family import with_gain
from pylos.rules.history import History


class RoomSpec(NamedTuple):
    history: History
    seats: tuple[int, ...]
    """The seats that the maker takes."""
    name: str
    visibility: Visibility = "unlisted"
    clock: Clock | None = None
    computer: Opponent | None = None
    """The level at which the computer takes every other seat."""
    rated: bool = False
    opponent: str | None = None
    """The person to challenge."""
    any_side: bool = False
    """Whether the maker's seat was drawn by lot."""
    names: tuple[str, ...] = ()
    """In a game on one device, the name for each seat."""

    def is_met_by(self, challenge: Room, person: str) -> bool:
        """Whether a waiting challenge, from this person or to them, gives them all that they ask for."""
        is_swapped = (challenge.seats_of(person) or tuple(challenge.empty_seats)) != self.seats
        game = self.history.game
        if is_swapped and game.setup.handicap:
            game = with_gain(game, 1, game.setup.gain_of(0))
        return (
            (challenge.game, challenge.terms.rated) == (game, self.rated)
            and challenge.clock == (self.clock and self.clock.afresh(swapped=is_swapped))
            and challenge.is_listed == (self.visibility != "unlisted")
            and (self.any_side or not is_swapped)
        )

    def build(self, now: float, holder: str, person: Person | None, invited: Invited | None) -> Room:
        visibility = "listed" if invited and self.visibility == "open" else self.visibility
        terms = Terms(self.rated, invited=invited, strangers=visibility == "open")
        room = seats.new_room(new_room_id(), self.history, now, visibility, self.clock, holder, terms)
        room = replace(room, host_person=person.id if person else None)
        for seat in self.seats:
            room = seats.sit(room, now, holder, self.name, seat, person)
        if self.names:
            return one_device.share(room, self.names)
        return room if self.computer is None else computer.fill_seats(room, now, holder, self.computer)
