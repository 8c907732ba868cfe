"""A room in a list."""

from typing import NamedTuple

from app.rooms.room import Room
from app.text import Text
from app.web.board.camera import SHOWCASE
from app.web.board.view import BoardView
from app.web.room.views.controls import offer_box
from app.web.room.views.players import Named, names_in, person_name
from app.web.room.views.setups import clock_label, title_of
from app.web.room.views.standing import standing_of


class Card(NamedTuple):
    room: Room
    title: Text
    names: list[Named]
    status: Text
    my_move: bool
    clock: str
    to_answer: str | None
    """`challenge` or `rematch`."""

    @property
    def board(self) -> BoardView:
        return BoardView(self.room.history, SHOWCASE, last_turn=False)


def card_of(room: Room, holder: str | None = None) -> Card:
    seats = room.seats_of(holder)
    names, status, offer, invited = (
        names_in(room),
        standing_of(room, seats).headline,
        offer_box(room, seats),
        room.invited,
    )
    to_answer = "challenge" if invited and invited.person == holder else None
    if to_answer:
        status = Text("Challenges you to a game")
    elif invited:
        names.append(Named(person_name(invited.name), invited.person, invited.bot))
    elif offer.to_answer and offer.words:
        status, to_answer = offer.words, "rematch" if room.result else None
    clock = clock_label(room.clock) if room.clock else ""
    return Card(room, title_of(room.game.setup), names, status, room.is_turn_of(seats), clock, to_answer)
