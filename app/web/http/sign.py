"""The small sign, on every page but the home page, that something waits there."""

from typing import NamedTuple

from app.live.desks import Desk
from app.rooms.room import Room
from app.text import Text

CLOCK_RUNS, CHALLENGE, YOUR_MOVE, BEGUN, OFFER, RESULT = _CALLS = (
    Text("Your clock is running"),
    Text("Challenge"),
    Text("Your move"),
    Text("Your game has begun"),
    Text("An offer"),
    Text("Game over"),
)


class Sign(NamedTuple):
    number: int = 0
    words: Text | None = None
    """For the most pressing."""
    urgent: str | None = None
    """Its room, if staying away could lose the game."""
    summons: str | None = None
    """Where a tournament game is on: its room, or for a wooden board the tournament's page."""


def call_of(desk: Desk, room: Room) -> Text | None:
    """Why the room waits for this person, if it does."""
    if room.result:
        is_news = room.id in desk.unseen and not room.sequel
        return OFFER if desk.owes_an_answer(room) else RESULT if is_news else None
    if desk.is_challenged(room):
        return CHALLENGE
    seats = room.seats_of(desk.person)
    if room.status == "playing" and 0 < len(seats) < room.game.seats:
        if room.is_turn_of(seats):
            return YOUR_MOVE if room.flag_at is None else CLOCK_RUNS
        if not room.turns and room.is_between_people:
            return BEGUN
    return OFFER if desk.owes_an_answer(room) else None


def waiting_on(desk: Desk) -> list[Room]:
    """The most pressing first, and the computer, which has all day, last."""
    ranked = [(room, _CALLS.index(call)) for room in desk.rooms.values() if (call := call_of(desk, room))]
    ranked.sort(key=lambda each: (_is_patient(each[0]), each[0].flag_at is None, each[1]))
    return [room for room, _ in ranked]


def sign_of(desk: Desk | None, here: str | None = None) -> Sign:
    if not desk or (len(desk.rooms) == (here in desk.rooms) and not desk.wooden):
        return _NOTHING
    rooms = [room for room in waiting_on(desk) if room.id != here and not _is_patient(room)]
    wooden = "/t/{}#game-{}".format(*desk.wooden) if desk.wooden else None
    summons = next(
        (f"/r/{room.id}" for room in desk.games if room.terms.tournament and room.id != here), wooden
    )
    if not rooms:
        return Sign(summons=summons)
    call = call_of(desk, first := rooms[0])
    return Sign(
        len(rooms), call, first.id if call in (CLOCK_RUNS, BEGUN) and first.flag_at else None, summons
    )


def _is_patient(room: Room) -> bool:
    return room.status == "playing" and not room.is_between_people and not room.flag_at


_NOTHING = Sign()
