"""The lobby's lists for one page. Each card is drawn once, for all the pages that show it."""

from cachetools import LRUCache
from markupsafe import Markup

from app.live.lobby import Listing
from app.rooms.room import Room
from app.web.http.rendering import macros, render
from app.web.room.views.cards import card_of

_ITEM = '<li id="%s" hx-morph-skip>%s</li>'
_cards: LRUCache[tuple[str, str], str] = LRUCache(4_000_000, len)


class Lists:
    def __init__(self, holder: str | None, language: str) -> None:
        self._holder, self._language = holder, language
        self._shown: dict[str, list[str]] = {}

    def update(self, listing: Listing, only_own: bool = False) -> Markup:
        """The lists that the page lacks. A card that it already has is only named."""
        own, sections = {room.id for room in listing.own}, []
        for name, listed in listing._asdict().items():
            if only_own and name != "own" and name in self._shown:
                continue
            rooms = {
                self._card_id(name, room): room for room in listed if name == "own" or room.id not in own
            }
            shown, self._shown[name] = self._shown.get(name), list(rooms)
            if shown != self._shown[name]:
                cards = [
                    _ITEM % (key, "" if key in (shown or ()) else self._card(key, room))
                    for key, room in rooms.items()
                ]
                sections.append(
                    macros(self._language, "home/lists.html").section(name, Markup("".join(cards)))
                )
        return Markup("".join(sections))

    def _card_id(self, list_name: str, room: Room) -> str:
        seats = room.seats_of(self._holder) if list_name == "own" else ()
        return "-".join(map(str, (list_name, room.id, room.version, *seats)))

    def _card(self, card_id: str, room: Room) -> str:
        key = card_id, self._language
        if key not in _cards:
            holder = self._holder if card_id.startswith("own") else None
            _cards[key] = str(render(self._language, "home/card.html", card=card_of(room, holder)))
        return _cards[key]
