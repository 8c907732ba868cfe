"""A room's fragments, rendered once for each version and audience however many pages show them."""

from functools import lru_cache

from cachetools import LRUCache

from app.live.attendance import Presence
from app.rooms.room import Room
from app.web.rendering import render
from app.web.views.room import Audience, RoomView, stamp_of

FRAGMENTS = ("board", "status", "discard", "maps", "moves", "nav", "seats", "controls", "chat", "heard")
SEAT_FRAGMENTS = ("player", "reserve")
CACHED_CHARACTERS = 16_000_000


class Frame:
    def __init__(self, view: RoomView) -> None:
        self.version, self.stamp, self.audience = view.room.version, view.stamp, view.audience
        language = view.audience.language
        self.fragments = {name: render(language, f"room/{name}.html", view=view) for name in FRAGMENTS}
        for seat in range(view.room.game.seats):
            for name in SEAT_FRAGMENTS:
                self.fragments[f"{name}-{seat}"] = render(language, f"room/{name}.html", view=view, seat=seat)
        for seat, face in enumerate(view.clocks):
            self.fragments[f"clock-{seat}"] = render(language, "room/clock.html", face=face, seat=seat)
        self.whole = "".join(self.fragments.values())
        self._news: str | None = None

    def since(self, seen: "Frame | None") -> str:
        """The fragments that a page lacks if it was last pushed `seen`."""
        # After a skip, the page may hold a reply's fragments from in between.
        if not seen or (seen.audience, seen.version) != (self.audience, self.version - 1):
            return self.whole
        # A player's page may hold a half-made turn or a hint, all of which a new position must replace.
        if self.audience.seats and seen.stamp != self.stamp:
            return self.whole
        if self._news is None:
            self._news = "".join(
                html for name, html in self.fragments.items() if html != seen.fragments[name]
            )
        return self._news


_frames: LRUCache[tuple[str, Audience], Frame] = LRUCache(
    CACHED_CHARACTERS, lambda frame: 3 * len(frame.whole)
)


def frame_of(room: Room, audience: Audience) -> Frame:
    frame = _frames.get((room.id, audience))
    if frame is None or frame.version != room.version:
        frame = _frames[room.id, audience] = Frame(RoomView(room, audience))
    return frame


@lru_cache(maxsize=1024)
def presence_fragments(presence: Presence, may_claim: bool, seats: int, language: str) -> str:
    return str(render(language, "room/presence.html", presence=presence, may_claim=may_claim, seats=seats))


def sync_fragment(room: Room, now: float) -> str:
    """Heads every push and reply, so that a page can tell which of two is newer. It holds no user's text."""
    return (
        f'<div id="sync" hx-swap-oob="outerMorph" hidden data-version="{room.version}" '
        f'data-stamp="{stamp_of(room)}" data-now="{now:.3f}" data-sequel="{room.sequel or ""}"></div>'
    )
