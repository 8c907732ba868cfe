"""The badge in the masthead, which counts the rooms that wait for the visitor."""

import math
from typing import NamedTuple

from app.rooms.inbox import Inbox
from app.rooms.offers import owes_an_answer
from app.rooms.room import Room
from pylos.text import Text

CLOCK_RUNS, CHALLENGE, YOUR_MOVE, BEGUN, OFFER, RESULT = _REASONS = (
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
    """Why the most pressing room waits."""
    urgent: str | None = None
    """That room, if staying away could lose the game."""
    redirect: str | None = None
    """Where to take a player who would otherwise forfeit: their room, or the page of their wooden board."""
    moves: int = 0
    """In how many of those rooms it is the person's move."""


def is_pressing(room: Room) -> bool:
    return room.flag_at is not None and not room.is_slow


def reason_for(inbox: Inbox, room: Room) -> Text | None:
    """Why the room waits for this person, if it does."""
    if room.result:
        is_unseen = inbox.has_unseen_result(room) and not room.rematch_id
        return OFFER if owes_an_answer(room, inbox.person) else RESULT if is_unseen else None
    if inbox.is_challenged(room):
        return CHALLENGE
    seats = room.seats_of(inbox.person)
    if room.status == "playing" and 0 < len(seats) < room.game.seats:
        if room.is_turn_of(seats):
            return CLOCK_RUNS if is_pressing(room) else YOUR_MOVE
        if not room.turns and room.is_between_people:
            return BEGUN
    return OFFER if owes_an_answer(room, inbox.person) else None


def waiting_on(inbox: Inbox) -> list[Room]:
    """List the most pressing rooms first, and untimed games against the computer last."""
    ranked = [
        (room, _REASONS.index(reason)) for room in inbox.rooms.values() if (reason := reason_for(inbox, room))
    ]
    ranked.sort(key=lambda each: (_can_wait(each[0]), not is_pressing(each[0]), each[1], *_urgency(each[0])))
    return [room for room, _ in ranked]


def badge_of(inbox: Inbox | None, here: str | None = None) -> Badge:
    if not inbox or (len(inbox.rooms) == (here in inbox.rooms) and not inbox.wooden):
        return _NOTHING
    rooms = [room for room in waiting_on(inbox) if room.id != here and not _can_wait(room)]
    wooden = "/t/{}#game-{}".format(*inbox.wooden) if inbox.wooden else None
    redirect = next(
        (f"/r/{room.id}" for room in inbox.games if room.terms.forfeits and room.id != here), wooden
    )
    if not rooms:
        return Badge(redirect=redirect)
    reason = reason_for(inbox, first := rooms[0])
    urgent = first.id if reason in (CLOCK_RUNS, BEGUN) and is_pressing(first) else None
    return Badge(len(rooms), reason, urgent, redirect, len(my_moves(inbox, rooms)))


def my_moves(inbox: Inbox, rooms: list[Room]) -> list[Room]:
    return [
        room for room in rooms if reason_for(inbox, room) in (CLOCK_RUNS, YOUR_MOVE) and not _can_wait(room)
    ]


def _urgency(room: Room) -> tuple[float, float]:
    """Sort by deadline, and then by how long a move has waited."""
    return room.flag_at or math.inf, room.active_at if room.is_on else 0


def _can_wait(room: Room) -> bool:
    return room.status == "playing" and not room.is_between_people and not room.flag_at


_NOTHING = Badge()
