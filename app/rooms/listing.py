"""Whether a game is on the home page and on its players' pages."""

from dataclasses import replace

from app.refusals import Conflict
from app.rooms.room import Room
from app.rooms.seats import check_member
from pylos.text import Text

IDLE_AFTER = 180
"""After so many seconds without a move, a game is no longer shown as live."""


def is_live(room: Room, now: float) -> bool:
    return room.status == "playing" and now - room.active_at < IDLE_AFTER


def unlisted(room: Room) -> Room:
    if not room.is_listed:
        return room
    could_be_found = room.was_listed or room.visibility == "open" or not room.empty_seats
    return replace(room, visibility="unlisted", was_listed=could_be_found)


def unlist(room: Room, now: float, holder: str | None) -> Room:
    check_member(room, holder)
    return unlisted(room)


def may_list(room: Room, seats: tuple[int, ...]) -> bool:
    """Nobody's game is made public by somebody else, so there must be no other person in it."""
    others = (player for seat, player in enumerate(room.players) if seat not in seats)
    is_alone = not any(player and not player.level for player in others)
    return is_alone and room.terms.public_names and not (room.result or room.terms.one_device)


def relist(room: Room, now: float, holder: str | None) -> Room:
    check_member(room, holder)
    if room.is_listed:
        return room
    if not may_list(room, room.seats_of(holder)):
        raise Conflict("not_alone", Text("A game can be listed only before another person sits down."))
    return replace(room, visibility="listed")
