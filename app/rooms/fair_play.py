"""When the pages must not show the computer's judgement."""

from app.rooms.endings import NO_CLAIMS_FROM
from app.rooms.room import Room


def is_a_contest(room: Room) -> bool:
    """Whether people are playing each other. No page leads from such a game's positions to the computer."""
    return room.status == "playing" and room.is_between_people


def bars_help(room: Room, person: str) -> bool:
    """Whether this game bars the person from help everywhere, since its position could be played anywhere."""
    is_quick = room.clock is not None and max(room.clock.initial) < NO_CLAIMS_FROM
    counts = not room.terms.allows("help") or (room.terms.rated and is_quick)
    return counts and room.status == "playing" and bool(room.seats_of(person))
