"""Which buttons apply just now. The policies decide; this only asks them."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from app.rooms import computer, endings, offers
from app.rooms.room import OfferKind, Room
from app.text import Text
from app.web.views.news import offer_news


class Controls(NamedTuple):
    news: Text | None
    to_answer: OfferKind | None = None
    to_withdraw: OfferKind | None = None
    may_offer: Sequence[OfferKind] = ()
    may_abort: bool = False
    may_resign: bool = False
    may_hint: bool = False


def controls_of(room: Room, seats: tuple[int, ...]) -> Controls:
    news = offer_news(room, seats)
    if not seats:
        return Controls(news)
    offer, playing = offers.open_offer(room), room.status == "playing"
    agreed = offer is not None and bool(set(seats) & set(offer.agreed))
    return Controls(
        news,
        to_answer=offer.kind if offer and not agreed else None,
        to_withdraw=offer.kind if offer and agreed else None,
        may_offer=[kind for kind in get_args(OfferKind) if not offers.why_not(room, seats, kind)],
        may_abort=playing and endings.may_abort(room),
        may_resign=playing and not endings.may_abort(room),
        may_hint=room.is_turn_of(seats) and computer.is_the_only_opponent(room, seats),
    )
