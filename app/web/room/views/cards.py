"""A room in a list."""

from typing import NamedTuple

from app.rooms.room import Room
from app.text import Text
from app.web.board.camera import SHOWCASE
from app.web.board.view import BoardView
from app.web.room.views.players import player_name
from app.web.room.views.setups import clock_label, title_of
from app.web.room.views.standing import standing_of


class Card(NamedTuple):
    room: Room
    title: Text
    names: list[Text]
    status: Text
    my_move: bool
    clock: str

    @property
    def board(self) -> BoardView:
        return BoardView(self.room.history, SHOWCASE, last_turn=False)


def card_of(room: Room, holder: str | None = None) -> Card:
    seats = room.seats_of(holder)
    # Somebody who holds several seats is named once.
    names = {
        (player.holders, player.name or seat): player_name(room, seat)
        for seat, player in enumerate(room.players)
        if player
    }
    return Card(
        room,
        title_of(room.game.setup),
        list(names.values()),
        standing_of(room, seats).headline,
        room.is_turn_of(seats),
        clock_label(room.clock) if room.clock else "",
    )
