"""The small sign, on every page but the home page, that something waits there."""

from typing import NamedTuple

from app.live.desks import Desk
from app.rooms.room import Room
from app.text import Text

CHALLENGE, YOUR_MOVE, OFFER, RESULT = _CALLS = (
    Text("Challenge"),
    Text("Your move"),
    Text("An offer"),
    Text("Game over"),
)


class Sign(NamedTuple):
    number: int = 0
    words: Text | None = None
    """For the most pressing."""


def call_of(desk: Desk, room: Room) -> Text | None:
    """Why the room waits for this person, if it does."""
    if room.result:
        is_news = room.id in desk.unseen and not room.sequel
        return OFFER if desk.owes_an_answer(room) else RESULT if is_news else None
    if desk.is_challenged(room):
        return CHALLENGE
    seats = room.seats_of(desk.person)
    if room.is_turn_of(seats) and len(seats) < room.game.seats:
        return YOUR_MOVE
    return OFFER if desk.owes_an_answer(room) else None


def waiting_on(desk: Desk) -> list[Room]:
    """The most pressing first, and the computer, which has all day, last."""
    ranked = [(room, _CALLS.index(call)) for room in desk.rooms.values() if (call := call_of(desk, room))]
    ranked.sort(key=lambda each: (_is_patient(each[0]), each[0].flag_at is None, each[1]))
    return [room for room, _ in ranked]


def sign_of(desk: Desk | None, here: str | None = None) -> Sign:
    if not desk or len(desk.rooms) == (here in desk.rooms):
        return _NOTHING
    rooms = [room for room in waiting_on(desk) if room.id != here and not _is_patient(room)]
    return Sign(len(rooms), call_of(desk, rooms[0])) if rooms else _NOTHING


def _is_patient(room: Room) -> bool:
    return room.status == "playing" and not room.is_between_people and not room.flag_at


_NOTHING = Sign()
