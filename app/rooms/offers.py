"""A draw, an undo or a rematch: one seat offers, and it happens when every seat has agreed.

The computer agrees to every undo and rematch.
"""

from dataclasses import replace

from app.refusals import Conflict, Forbidden, TooOften
from app.rooms import endings, handicaps, undo
from app.rooms.room import Asked, Offer, OfferKind, Room
from app.rooms.seats import held_seats, why_not_playing
from app.rooms.terms import why_forbidden
from app.rooms.tokens import new_room_id
from pylos.refusals import Refusal
from pylos.rules.game import Outcome, Reason
from pylos.text import Text

# The plies to wait after an offer that was not accepted. Each further one adds the same wait again.
PAUSES = {"draw": 6, "undo": 2}
REMATCH_OFFERS = 2


def open_offer(room: Room) -> Offer | None:
    return room.offer if room.offer and room.offer.state == "open" else None


def owes_an_answer(room: Room, holder: str) -> bool:
    offer = open_offer(room)
    return offer is not None and bool(seats := room.seats_of(holder)) and not set(seats) & set(offer.agreed)


def make(room: Room, now: float, holder: str | None, kind: OfferKind, favoured: int | None = None) -> Room:
    """Offering what is already on offer accepts it. Each seat's undo is a different offer."""
    seats = held_seats(room, holder)
    offer, is_the_same = open_offer(room), favoured in (None, room.favoured)
    if offer and offer.kind == kind and is_the_same and (kind != "undo" or offer.seat in seats):
        return _agree(room, now, offer, seats)
    if objection := why_not(room, seats, kind):
        raise objection
    seat = _offering_seat(room, seats)
    earlier = _asked(room, seat, kind)
    others = (asked for asked in room.asked if asked is not earlier)
    latest = Asked(kind, seat, earlier.times + 1 if earlier else 1, room.turns)
    room = replace(room, asked=(*others, latest), favoured=favoured)
    return _agree(room, now, Offer(kind, seat, room.computer_seats), seats)


def make_with_a_handicap(room: Room, now: float, holder: str | None) -> Room:
    """Offer a rematch in which the player who keeps losing has one sphere more."""
    held_seats(room, holder)
    if (favoured := handicaps.seat_to_favour(room)) is None:
        raise Conflict("no_offer", Text("That is not on offer any more."))
    return make(room, now, holder, "rematch", favoured)


def accept(room: Room, now: float, holder: str | None, kind: OfferKind) -> Room:
    seats = held_seats(room, holder)
    offer = _on_offer(room, kind)
    if offer.seat in seats:
        raise Forbidden("own_offer", Text("You can't accept your own offer."))
    return _agree(room, now, offer, seats)


def decline(room: Room, now: float, holder: str | None, kind: OfferKind) -> Room:
    """Declining one's own offer withdraws it."""
    seats = held_seats(room, holder)
    offer = _on_offer(room, kind)
    return replace(room, offer=replace(offer, state="withdrawn" if offer.seat in seats else "declined"))


def dismiss(room: Room, now: float, holder: str) -> Room:
    """Decline the challenge or the rematch that waits for this holder, if one does."""
    if room.invited:
        return endings.decline(room, now, holder)
    return decline(room, now, holder, "rematch") if room.result and owes_an_answer(room, holder) else room


def why_not(room: Room, seats: tuple[int, ...], kind: OfferKind) -> Refusal | None:
    seat = _offering_seat(room, seats)
    earlier = _asked(room, seat, kind)
    if open_offer(room):
        return Conflict("offer_pending", Text("Another offer is waiting for an answer."))
    if forbidden := why_forbidden(room.terms, kind):
        return forbidden
    if kind == "rematch":
        return _why_no_rematch(room, earlier)
    if objection := why_not_playing(room):
        return objection
    if not (room.game.duel or (kind == "undo" and room.terms.one_device)):
        return Conflict("not_in_this_game", Text("This game has no draws or undos."))
    if kind == "draw" and room.terms.one_device:
        return Conflict("not_in_this_game", Text("A game on one device has no offers."))
    if kind == "undo" and not room.terms.allows("undo"):
        return Conflict("rated", Text("A rated game has no undo."))
    if kind == "draw" and room.computer_seats:
        return Conflict("computer_plays_on", Text("The computer plays every game to its end."))
    if kind == "undo" and undo.ply_before_last_move(room, seat) is None:
        return Conflict("nothing_to_undo", Text("You have no move to undo."))
    if _plies_to_wait(room, earlier):
        return TooOften(
            "offered_recently", Text("You asked for that a moment ago. Play a few more moves first.")
        )
    return None


def _plies_to_wait(room: Room, earlier: Asked | None) -> int:
    return max(0, earlier.turns + earlier.times * PAUSES[earlier.kind] - room.turns) if earlier else 0


def moves_to_wait(room: Room, seats: tuple[int, ...], kind: OfferKind) -> int:
    """Count the moves, of a ply for each side, until they may ask again."""
    return (
        0
        if open_offer(room)
        else -(-_plies_to_wait(room, _asked(room, _offering_seat(room, seats), kind)) // 2)
    )


def _why_no_rematch(room: Room, earlier: Asked | None) -> Refusal | None:
    if not room.result or room.empty_seats or room.history.until(room.start_ply).outcome:
        return Conflict("no_rematch", Text("A rematch can only follow a finished game."))
    if room.rematch_id:
        return Conflict("no_rematch", Text("The rematch has already begun."))
    if any(player and not (player.holders or player.level) for player in room.players):
        return Conflict("no_rematch", Text("A player has left this site."))
    if earlier and earlier.times >= REMATCH_OFFERS:
        return TooOften("offered_recently", Text("You have asked twice. Now it is for the others to offer."))
    return None


def _offering_seat(room: Room, seats: tuple[int, ...]) -> int:
    """Prefer a seat that is not to move, so that somebody who plays both sides undoes one ply."""
    return next((seat for seat in seats if seat != room.turn), seats[0])


def _asked(room: Room, seat: int, kind: OfferKind) -> Asked | None:
    return next((asked for asked in room.asked if (asked.seat, asked.kind) == (seat, kind)), None)


def _on_offer(room: Room, kind: OfferKind) -> Offer:
    offer = open_offer(room)
    if not offer or offer.kind != kind:
        raise Conflict("no_offer", Text("That is not on offer any more."))
    return offer


def _agree(room: Room, now: float, offer: Offer, seats: tuple[int, ...]) -> Room:
    agreed = tuple(sorted({*offer.agreed, *seats}))
    if agreed == offer.agreed:
        return room
    if len(agreed) < room.game.seats:
        return replace(room, offer=replace(offer, agreed=agreed))
    granted = _asked(room, offer.seat, offer.kind)
    asked = tuple(asked for asked in room.asked if asked is not granted)
    room = replace(room, offer=replace(offer, agreed=agreed, state="accepted"), asked=asked)
    if offer.kind == "draw":
        return endings.end(room, now, Outcome(None, Reason.AGREEMENT))
    if offer.kind == "undo":
        return undo.undo(room, now, offer.seat)
    return replace(room, rematch_id=new_room_id())
