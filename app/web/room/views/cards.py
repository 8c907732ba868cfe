"""A room in a list."""

from typing import NamedTuple

from app.access import Shown
from app.rooms.room import SeatRating
from app.web.board.camera import SHOWCASE
from app.web.board.view import BoardView
from app.web.http.badge import BEGUN, CLOCK_RUNS, is_pressing
from app.web.room.views.controls import offer_box
from app.web.room.views.players import Named, names_in, person_name, tournament_label
from app.web.room.views.setups import clock_label, title_of
from app.web.room.views.status import status_of
from pylos.text import Text


class Card(NamedTuple):
    room: Shown
    title: Text
    names: list[Named]
    status: Text
    my_move: bool
    clock: Text | None
    to_answer: str | None
    """It is `challenge` or `rematch` if the card has buttons to answer one."""
    rating: SeatRating | None
    """A challenger's rating, or the viewer's own with its change once the game is over."""

    @property
    def board(self) -> BoardView:
        return BoardView(self.room.history, SHOWCASE, last_turn=False)


def card_of(room: Shown, holder: str | None = None) -> Card:
    seats, names, invited = room.seats_of(holder), names_in(room), room.invited
    status, offer = status_of(room, seats).headline, offer_box(room, seats)
    if holder and (label := tournament_label(room)):
        names = [Named(label)]
    to_answer = "challenge" if invited and invited.person == holder else None
    if to_answer:
        status = Text("Challenges you to a game")
    elif room.empty_seats and (other := room.terms.invited):
        names.append(Named(person_name(other.name), other.person, other.bot))
    elif offer.to_answer and offer.words:
        status, to_answer = offer.words, "rematch" if room.result else None
    elif room.is_turn_of(seats) and is_pressing(room):
        status = CLOCK_RUNS
    elif seats and room.status == "playing" and not room.turns and room.turn not in seats:
        status = BEGUN
    clock = clock_label(room.clock) if room.clock else None
    shown = [seat for seat, player in enumerate(room.players) if player] if to_answer == "challenge" else []
    player = next((room.players[seat] for seat in (seats if room.result else shown)), None)
    rating, title = player.rating if player else None, title_of(room.game.setup)
    return Card(room, title, names, status, room.is_turn_of(seats), clock, to_answer, rating)
