"""The home page's lists for one page. Each card is drawn once, for all the pages that show it."""

from collections.abc import Callable
from functools import partial

from cachetools import LRUCache
from markupsafe import Markup

from app import access
from app.access import Viewer
from app.live.lobby import NOTHING, Listing
from app.live.tv import Showing
from app.people.person import Person
from app.rooms.inbox import Inbox
from app.rooms.room import Room
from app.web.board.camera import SHOWCASE
from app.web.board.view import BoardView
from app.web.http.badge import waiting_on
from app.web.http.rendering import fragment, macros, render
from app.web.room.views.cards import card_of
from app.web.room.views.players import person_name, tournament_name

ABOVE = 4
"""The cards above the form. Any more would push the way to a new game out of sight."""
OWN_SHOWN = 30

_ITEM = '<li id="%s" hx-morph-skip>%s</li>'
_cards: LRUCache[tuple[object, ...], str] = LRUCache(2_000_000, len)

Cards = dict[str, Callable[[], str]]
"""Each card's id, which names its content, and how to get it drawn."""


class Lists:
    def __init__(self, language: str, device: str | None) -> None:
        self._language, self._device = language, device
        self._shown: dict[str, list[str]] = {}

    def update(self, viewer: Viewer, inbox: Inbox, listing: Listing | None) -> dict[str, Markup]:
        """Return the lists that have changed. A card that the page already has is sent as its id alone."""
        waiting, lists, parts = waiting_on(inbox), {}, {}
        called = {room.id for room in waiting}
        others = waiting[ABOVE:] + [room for room in inbox.games if room.id not in called]
        for name, rooms in (("waiting", waiting[:ABOVE]), ("own", others)):
            lists[name] = self._rooms(name, rooms[:OWN_SHOWN], viewer, inbox)
        invitations = {
            f"entry-{own}": partial(self._invitation, own, name) for own, name in inbox.invitations
        }
        lists["waiting"] = invitations | lists["waiting"]
        if listing:
            listing, avoided = NOTHING if viewer.is_banned else listing, viewer.blocks.avoided
            open_rooms, live = (
                [
                    room
                    for room in rooms
                    if room.id not in inbox.rooms and access.finds_in_the_lobby(viewer, room)
                ]
                for rooms in listing[:2]
            )
            lists["open"] = self._rooms("open", open_rooms, viewer)
            lists["live"] = self._rooms(
                "live", [room for room in live if not listing.tv.shows(room.id)], viewer
            )
            bots = [access.person_seen_by(viewer, bot) for bot in listing.bots if bot.id not in avoided]
            lists["bots"] = {f"bot-{hash(bot) % 2**48:x}": partial(self._bot, bot) for bot in bots}
            is_sought = bool(listing.seekers.difference(avoided, [inbox.person]))
            is_alone = not is_sought and listing.present <= {self._device}
            parts["seekers"] = fragment(
                self._language, "home/seekers.html", somebody=is_sought, is_alone=is_alone
            )
            parts["tv"] = self._tv(viewer, inbox, listing.tv, is_quiet=not live)
        return parts | {
            name: self._section(name, cards)
            for name, cards in lists.items()
            if list(cards) != self._shown.get(name)
        }

    def _section(self, name: str, cards: Cards) -> Markup:
        shown, self._shown[name] = self._shown.get(name, ()), list(cards)
        items = [_ITEM % (key, "" if key in shown else draw()) for key, draw in cards.items()]
        return Markup(macros(self._language, "home/lists.html").section(name, Markup("".join(items))))

    def _tv(self, viewer: Viewer, inbox: Inbox, showing: Showing, is_quiet: bool) -> Markup:
        room, ply = showing
        if (
            not room
            or not access.finds_in_the_lobby(viewer, room)
            or (ply is None and room.id in inbox.rooms)
        ):
            return fragment(self._language, "home/tv_card.html", card=None, is_quiet=is_quiet)

        def draw() -> Markup:
            history = room.history.until(ply)
            board = BoardView(history, SHOWCASE, last_turn=False, closing=history.is_built)
            facts = {
                "card": card_of(access.in_public(viewer.words, room)),
                "board": board,
                "is_a_replay": ply is not None,
                "is_quiet": is_quiet,
            }
            return render(self._language, "home/tv_card.html", **facts)

        return Markup(self._drawn(draw, "tv", room.id, room.version, ply, is_quiet, viewer.words))

    def _rooms(self, name: str, rooms: list[Room], viewer: Viewer, inbox: Inbox | None = None) -> Cards:
        cards: Cards = {}
        holder = inbox.person if inbox else None
        for room in rooms:
            unread, is_apart = (
                (inbox.unread(room), access.is_kept_apart(viewer, room)) if inbox else (0, False)
            )
            card_id = "-".join(
                map(str, (name, room.id, room.version, unread, int(is_apart), *room.seats_of(holder)))
            )
            cards[card_id] = partial(self._room, room, viewer, holder, unread)
        return cards

    def _drawn(self, draw: Callable[[], Markup], *key: object) -> str:
        key = *key, self._language
        if key not in _cards:
            _cards[key] = str(draw())
        return _cards[key]

    def _room(self, room: Room, viewer: Viewer, holder: str | None, unread: int) -> str:
        sight = access.sight_of(viewer, room)

        def draw() -> Markup:
            card = card_of(access.shown(room, sight), holder)
            return render(self._language, "home/card.html", card=card, lines=unread)

        return self._drawn(draw, room.id, room.version, unread, sight, holder is None)

    def _invitation(self, tournament: str, name: str) -> str:
        return fragment(self._language, "home/invitation.html", id=tournament, name=tournament_name(name))

    def _bot(self, bot: Person) -> str:
        return fragment(self._language, "home/bot.html", bot=bot, name=person_name(bot.name))
