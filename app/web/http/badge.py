"""The small sign, on every page but the home page, that something waits there."""

import math
from typing import NamedTuple

from app.live.inboxes import Inbox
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


class Badge(NamedTuple):
    number: int = 0
    words: Text | None = None
    """For the most pressing."""
    urgent: str | None = None
    """Its room, if staying away could lose the game."""
    redirect: str | None = None
    """Where a tournament game is on: its room, or for a wooden board the tournament's page."""
    moves: int = 0
    """In how many of those rooms it is the person's move."""


def is_pressing(room: Room) -> bool:
    return room.flag_at is not None and not room.is_slow


def call_of(inbox: Inbox, room: Room) -> Text | None:
    """Why the room waits for this person, if it does."""
    if room.result:
        is_news = room.id in inbox.unseen and not room.rematch_id
        return OFFER if inbox.owes_an_answer(room) else RESULT if is_news else None
    if inbox.is_challenged(room):
        return CHALLENGE
    seats = room.seats_of(inbox.person)
    if room.status == "playing" and 0 < len(seats) < room.game.seats:
        if room.is_turn_of(seats):
            return CLOCK_RUNS if is_pressing(room) else YOUR_MOVE
        if not room.turns and room.is_between_people:
            return BEGUN
    return OFFER if inbox.owes_an_answer(room) else None


def waiting_on(inbox: Inbox) -> list[Room]:
    """The most pressing first, and the computer, which has all day, last."""
    ranked = [(room, _CALLS.index(call)) for room in inbox.rooms.values() if (call := call_of(inbox, room))]
    ranked.sort(
        key=lambda each: (_is_patient(each[0]), not is_pressing(each[0]), each[1], *_urgency(each[0]))
    )
    return [room for room, _ in ranked]


def badge_of(inbox: Inbox | None, here: str | None = None) -> Badge:
    if not inbox or (len(inbox.rooms) == (here in inbox.rooms) and not inbox.wooden):
        return _NOTHING
    rooms = [room for room in waiting_on(inbox) if room.id != here and not _is_patient(room)]
    wooden = "/t/{}#game-{}".format(*inbox.wooden) if inbox.wooden else None
    redirect = next(
        (f"/r/{room.id}" for room in inbox.games if room.terms.tournament and room.id != here), wooden
    )
    if not rooms:
        return Badge(redirect=redirect)
    call = call_of(inbox, first := rooms[0])
    urgent = first.id if call in (CLOCK_RUNS, BEGUN) and is_pressing(first) else None
    return Badge(len(rooms), call, urgent, redirect, len(my_moves(inbox, rooms)))


def my_moves(inbox: Inbox, rooms: list[Room]) -> list[Room]:
    return [
        room for room in rooms if call_of(inbox, room) in (CLOCK_RUNS, YOUR_MOVE) and not _is_patient(room)
    ]


def _urgency(room: Room) -> tuple[float, float]:
    """The nearest deadline first; then the move that has waited longest, but the latest of other news."""
    return room.flag_at or math.inf, room.active_at if room.is_on else 0


def _is_patient(room: Room) -> bool:
    return room.status == "playing" and not room.is_between_people and not room.flag_at


_NOTHING = Badge()
