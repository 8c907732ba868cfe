"""The ways in which a game ends away from the board."""

from dataclasses import replace

from app.refusals import Conflict, Forbidden
from app.rooms.room import Room
from app.rooms.seats import acting_seat, check_member, check_playing, held_seats, is_host, leave
from app.rooms.terms import why_forbidden
from pylos.rules.game import Outcome, Reason
from pylos.text import Text

# The wait before a claim grows with any time left beyond this, and a clock of hours allows none.
CLAIM_SCALE = 600
NO_CLAIMS_FROM = 2 * 3600


def end(room: Room, now: float, outcome: Outcome) -> Room:
    clock = room.clock and room.clock.stopped(now, room.turn)
    return replace(room, ending=outcome, offer=None, clock=clock, paused_at=None)


def missed_first_move(room: Room) -> Outcome:
    other_came = room.terms.forfeits and (room.ply or room.dark_came)
    return Outcome(1 - room.turn if other_came else None, Reason.NO_START)


def flag(room: Room, now: float) -> Room:
    flag_at = room.flag_at
    if flag_at is None or now < flag_at:
        return room
    if room.first_move_due:
        return end(room, now, missed_first_move(room))
    return end(room, now, Outcome(1 - room.turn, Reason.TIME))


def awaits_dark(room: Room, holder: str | None) -> bool:
    """Whether this holder's arrival must be noted. Dark can't prove by moving that they came before Light."""
    is_awaited = room.terms.forfeits and not (room.ply or room.dark_came or room.result)
    return is_awaited and 1 in room.seats_of(holder)


def note_dark(room: Room, now: float, holder: str | None) -> Room:
    return replace(room, dark_came=True) if awaits_dark(room, holder) else room


def abandon(room: Room, now: float, after: float) -> Room:
    if room.status != "playing" or room.flag_at is not None or now - room.active_at < after:
        return room
    return end(room, now, Outcome(None, Reason.ABANDONED))


def lapse(room: Room, now: float) -> Room:
    return end(room, now, Outcome(None, Reason.NO_START)) if room.invited else room


def resign(room: Room, now: float, holder: str | None, seat: int | None = None) -> Room:
    """Somebody who holds both seats may say which one resigns."""
    held = held_seats(room, holder)
    if seat is None:
        seat = acting_seat(room, held)
    elif seat not in held:
        raise Forbidden("not_your_seat", Text("You can resign only for your own side."))
    check_playing(room)
    return end(room, now, Outcome(1 - seat if room.game.duel else None, Reason.RESIGNATION))


def may_abort(room: Room) -> bool:
    return room.terms.allows("abort") and not (room.result or room.all_have_moved)


def decline(room: Room, now: float, holder: str | None) -> Room:
    """Declining a challenge that is already off changes nothing."""
    if not room.terms.invited or holder != room.terms.invited.person:
        raise Forbidden("not_invited", Text("Only the person who was challenged can decline."))
    if not room.empty_seats:
        raise Conflict("already_accepted", Text("The challenge was already accepted."))
    return room if room.result else end(room, now, Outcome(None, Reason.DECLINED))


def withdraw(room: Room, now: float, person: str) -> Room:
    """End or leave the game of a person who is being forgotten, so that nobody waits for them."""
    if room.result:
        return room
    if room.invited and room.invited.person == person:
        return decline(room, now, person)
    if room.status == "waiting" and (room.host_person == person or (person in room.people and not room.host)):
        return end(room, now, Outcome(None, Reason.ABORTED))
    if person not in room.people:
        return room
    if room.status == "waiting":
        return leave(room, now, person)
    return (abort if may_abort(room) else resign)(room, now, person)


def abort(room: Room, now: float, holder: str | None) -> Room:
    if room.invited and room.invited.person == holder:
        return decline(room, now, holder)
    if room.status != "waiting":
        held_seats(room, holder)
    elif not is_host(room, holder):
        check_member(room, holder)
        raise Forbidden("not_the_host", Text("Only its maker can close the room. You can leave your seat."))
    if not may_abort(room):
        check_playing(room)
        if objection := why_forbidden(room.terms, "abort"):
            raise objection
        raise Conflict("too_late_to_abort", Text("Everybody has moved, so the game can't be aborted."))
    return end(room, now, Outcome(None, Reason.ABORTED))


def wait_for_a_claim(room: Room, claim_after: float) -> float | None:
    if not room.clock or max(room.clock.initial) >= NO_CLAIMS_FROM:
        return None
    return claim_after * max(1, room.clock.left[room.turn] / CLAIM_SCALE)


def may_claim(room: Room, now: float, seats: tuple[int, ...], last_seen: float, claim_after: float) -> bool:
    """`last_seen` is when the seat to move was last connected."""
    since = room.clock.since if room.clock and not room.computer_to_move else None
    wait = wait_for_a_claim(room, claim_after)
    if since is None or wait is None or not seats or room.turn in seats:
        return False
    return now - max(since, last_seen) >= wait


def claim(
    room: Room, now: float, holder: str | None, draw: bool, last_seen: float, claim_after: float
) -> Room:
    seats = held_seats(room, holder)
    check_playing(room)
    wait = wait_for_a_claim(room, claim_after)
    if wait is None:
        raise Conflict("cannot_claim", Text("Only a game with a clock of under two hours can be claimed."))
    if not may_claim(room, now, seats, last_seen, claim_after):
        raise Conflict(
            "cannot_claim",
            Text(
                "A timed game can be claimed once the player to move has been gone for %(n)s seconds.",
                n=round(wait),
            ),
        )
    return end(room, now, Outcome(None if draw else seats[0], Reason.LEFT))
