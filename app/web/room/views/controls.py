"""Which buttons apply just now. The policies decide; this only asks them."""

from typing import NamedTuple

from app.access import Shown
from app.refusals import TooOften
from app.rooms import computer, endings, offers
from app.rooms.results import was_played
from app.rooms.room import OfferKind, Room
from app.web.room.views.announcements import offer_in_words
from app.web.room.views.audience import Audience
from app.web.room.views.players import short_name, standings_url
from pylos.text import Text


class OfferBox(NamedTuple):
    words: Text | None = None
    to_answer: OfferKind | None = None
    to_withdraw: OfferKind | None = None


class GameButtons(NamedTuple):
    """The buttons of a game that is on. `None` hides one, and `False` disables it."""

    undo: bool | None
    draw: bool | None
    hint: bool | None
    abort: bool
    undo_in: int = 0
    draw_in: int = 0
    """In how many of their moves a player may ask again."""
    sides: tuple[Text, ...] = ()
    """The names of the two sides, if either may be the one who resigns."""


class AfterButtons(NamedTuple):
    rematch: bool | None
    rematch_url: str | None
    may_share: bool
    review_url: str | None
    was_paired: bool
    standings_url: str | None = None
    is_listed: bool = False
    has_asked_enough: bool = False
    has_a_next_step: bool = False
    is_asked: bool = False
    """Whether the offer of a rematch, with its own Accept, is on the page."""


def offer_box(room: Shown, seats: tuple[int, ...]) -> OfferBox:
    offer, words = offers.open_offer(room), offer_in_words(room, seats)
    if not (offer and seats):
        return OfferBox(words)
    agreed = bool(set(seats) & set(offer.agreed))
    return OfferBox(words, None if agreed else offer.kind, offer.kind if agreed else None)


def may_hint(room: Room, seats: tuple[int, ...]) -> bool:
    return room.is_turn_of(seats) and computer.may_help(room, seats)


def game_buttons(room: Shown, seats: tuple[int, ...]) -> GameButtons:
    has_undo = (room.game.duel or room.terms.one_device) and room.terms.allows("undo")
    has_draws = room.game.duel and not (room.computer_seats or room.terms.one_device)
    return GameButtons(
        not offers.why_not(room, seats, "undo") if has_undo else None,
        room.all_have_moved and not offers.why_not(room, seats, "draw") if has_draws else None,
        room.turn in seats if computer.may_help(room, seats) else None,
        endings.may_abort(room),
        offers.moves_to_wait(room, seats, "undo"),
        offers.moves_to_wait(room, seats, "draw"),
        tuple(short_name(room, seat) for seat in seats) if room.game.duel and len(seats) == 2 else (),
    )


def has_a_review(room: Room) -> bool:
    return bool(room.result and room.ply) and (was_played(room) or room.all_have_moved)


def after_buttons(room: Shown, audience: Audience) -> AfterButtons:
    seats, rematch_url = audience.seats, room.rematch_id and audience.viewpoint.url(room.rematch_id)
    review_url = f"/r/{room.id}/review" if has_a_review(room) else None
    if not room.terms.allows("rematch"):
        return AfterButtons(
            None,
            None,
            False,
            review_url,
            False,
            standings_url(room) if seats or audience.sight.supervises else None,
        )
    is_offered = offer_box(room, seats).to_answer == "rematch"
    return AfterButtons(
        is_offered or not offers.why_not(room, seats, "rematch") if seats and not room.empty_seats else None,
        rematch_url,
        room.ply > 0,
        review_url,
        bool(seats and room.terms.first_move),
        is_listed=room.is_listed,
        has_asked_enough=bool(seats) and isinstance(offers.why_not(room, seats, "rematch"), TooOften),
        is_asked=is_offered,
        has_a_next_step=computer.leads_to_the_next_step(room, seats),
    )
