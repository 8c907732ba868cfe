"""The home page's lists for one page. Each card is drawn once, for all the pages that show it."""

from collections.abc import Callable
from functools import partial

from cachetools import LRUCache
from markupsafe import Markup

from app.live.lobby import Listing
from app.live.tv import Showing
from app.people.person import Person
from app.rooms.inbox import Inbox
from app.rooms.room import Room
from app.web.board.camera import SHOWCASE
from app.web.board.view import BoardView
from app.web.http.badge import waiting_on
from app.web.http.rendering import fragment, macros, render
from app.web.room.views.cards import card_of
from app.web.room.views.players import person_name

ABOVE = 4
"""The cards above the form. Any more would push the way to a new game out of sight."""
OWN_SHOWN = 30

_ITEM = '<li id="%s" hx-morph-skip>%s</li>'
_cards: LRUCache[tuple[str, str], str] = LRUCache(2_000_000, len)

Cards = dict[str, Callable[[], Markup]]
"""Each card's id, which names its content, and how to draw it."""


def _is_for(inbox: Inbox, room: Room) -> bool:
    return room.id not in inbox.rooms and not inbox.avoids(room)


class Lists:
    def __init__(self, language: str) -> None:
        self._language = language
        self._shown: dict[str, list[str]] = {}

    def update(self, inbox: Inbox, listing: Listing | None) -> dict[str, Markup]:
        """Return the lists that have changed. A card that the page already has is sent as its id alone."""
        waiting, lists, parts = waiting_on(inbox), {}, {}
        called = {room.id for room in waiting}
        others = waiting[ABOVE:] + [room for room in inbox.games if room.id not in called]
        for name, rooms in (("waiting", waiting[:ABOVE]), ("own", others)):
            lists[name] = self._rooms(name, rooms[:OWN_SHOWN], inbox)
        if listing:
            open_rooms, live = ([room for room in rooms if _is_for(inbox, room)] for rooms in listing[:2])
            lists["open"] = self._rooms("open", open_rooms)
            lists["live"] = self._rooms("live", [room for room in live if not listing.tv.shows(room.id)])
            bots = [bot for bot in listing.bots if bot.id not in inbox.avoided]
            lists["bots"] = {f"bot-{hash(bot) % 2**48:x}": partial(self._bot, bot) for bot in bots}
            is_sought = bool(listing.seekers.difference(inbox.avoided, [inbox.person]))
            parts["seekers"] = fragment(self._language, "home/seekers.html", somebody=is_sought)
            parts["tv"] = self._tv(inbox, listing.tv, is_quiet=not live)
        return parts | {
            name: self._section(name, cards)
            for name, cards in lists.items()
            if list(cards) != self._shown.get(name)
        }

    def _section(self, name: str, cards: Cards) -> Markup:
        shown, self._shown[name] = self._shown.get(name, ()), list(cards)
        items = [_ITEM % (key, "" if key in shown else self._card(key, draw)) for key, draw in cards.items()]
        return Markup(macros(self._language, "home/lists.html").section(name, Markup("".join(items))))

    def _tv(self, inbox: Inbox, showing: Showing, is_quiet: bool) -> Markup:
        room, ply = showing
        if not room or inbox.avoids(room) or (ply is None and room.id in inbox.rooms):
            return fragment(self._language, "home/tv_card.html", card=None, is_quiet=is_quiet)

        def draw() -> Markup:
            history = room.history.until(ply)
            board = BoardView(history, SHOWCASE, last_turn=False, closing=history.is_built)
            facts = {
                "card": card_of(room),
                "board": board,
                "is_a_replay": ply is not None,
                "is_quiet": is_quiet,
            }
            return render(self._language, "home/tv_card.html", **facts)

        return Markup(self._card(f"tv-{room.id}-{room.version}-{ply}-{is_quiet}", draw))

    def _rooms(self, name: str, rooms: list[Room], inbox: Inbox | None = None) -> Cards:
        cards: Cards = {}
        holder = inbox.person if inbox else None
        for room in rooms:
            unread = inbox.unread(room) if inbox else 0
            card_id = "-".join(map(str, (name, room.id, room.version, unread, *room.seats_of(holder))))
            cards[card_id] = partial(self._room, room, holder, unread)
        return cards

    def _card(self, card_id: str, draw: Callable[[], Markup]) -> str:
        key = card_id, self._language
        if key not in _cards:
            _cards[key] = str(draw())
        return _cards[key]

    def _room(self, room: Room, holder: str | None, unread: int) -> Markup:
        return render(self._language, "home/card.html", card=card_of(room, holder), lines=unread)

    def _bot(self, bot: Person) -> Markup:
        return render(self._language, "home/bot.html", bot=bot, name=person_name(bot.name))
