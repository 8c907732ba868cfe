"""When the pages keep the computer's judgement to themselves."""

from app.rooms.endings import NO_CLAIMS_FROM
from app.rooms.room import Room


def is_a_contest(room: Room) -> bool:
    """No page leads from such a game's positions to the computer."""
    return room.status == "playing" and room.is_between_people


def bars_help(room: Room, person: str) -> bool:
    """In any game at all, since its position could be played into another."""
    is_quick = room.clock is not None and max(room.clock.initial) < NO_CLAIMS_FROM
    counts = room.terms.tournament is not None or (room.terms.rated and is_quick)
    return counts and room.status == "playing" and bool(room.seats_of(person))
