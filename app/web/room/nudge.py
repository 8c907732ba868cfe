"""The link back to their room, for a player who is on another page. It says when the room wants them."""

from typing import NamedTuple

from app.rooms.room import Room
from app.text import Text
from app.web.room.views.controls import offer_box


class Nudge(NamedTuple):
    words: Text | None = None


def nudge_of(room: Room, holder: str | None, is_a_rematch: bool) -> Nudge:
    seats = room.seats_of(holder)
    if room.is_turn_of(seats):
        return Nudge(Text("Your move"))
    if kind := offer_box(room, seats).to_answer:
        return Nudge(Text("Rematch?") if kind == "rematch" else Text("An offer"))
    return Nudge(Text("Rematch") if seats and is_a_rematch and not room.result else None)
