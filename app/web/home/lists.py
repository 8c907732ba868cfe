"""The lobby's lists for one page."""

from cachetools import LRUCache
from markupsafe import Markup

from app.live.lobby import Listing
from app.rooms.room import Room
from app.web.http.rendering import render
from app.web.room.views.cards import card_of

_cards: LRUCache[tuple[str, str], Markup] = LRUCache(4_000_000, len)


class Lists:
    def __init__(self, holder: str | None, language: str) -> None:
        self._holder, self._language = holder, language
        self._shown: dict[str, list[str]] = {}

    def update(self, listing: Listing) -> Markup:
        """Nothing if the page is up to date. A card that it already has is only named."""
        own = {room.id for room in listing.own}
        rooms = {
            name: {self._card_id(name, room): room for room in listed if name == "own" or room.id not in own}
            for name, listed in listing._asdict().items()
        }
        shown, self._shown = self._shown, {name: list(cards) for name, cards in rooms.items()}
        if shown == self._shown:
            return Markup()
        lists = {
            name: {
                key: "" if key in shown.get(name, ()) else self._card(key, room)
                for key, room in cards.items()
            }
            for name, cards in rooms.items()
        }
        return render(self._language, "home/lists.html", lists=lists)

    def _card_id(self, list_name: str, room: Room) -> str:
        return "-".join(map(str, (list_name, room.id, room.version, *room.seats_of(self._holder))))

    def _card(self, card_id: str, room: Room) -> Markup:
        key = card_id, self._language
        if key not in _cards:
            _cards[key] = render(self._language, "home/card.html", card=card_of(room, self._holder))
        return _cards[key]
