"""The rooms that the home page lists, kept fresh while anybody is looking."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import NamedTuple

from app.live.channels import Watcher
from app.live.hall import Hall
from app.refusals import Unavailable
from app.rooms.room import Room
from app.store import queries

SHOWN = 12
OWN_SHOWN = 30
REFRESH_EVERY = 0.5


class Listing(NamedTuple):
    own: list[Room]
    open: list[Room]
    live: list[Room]


class Lobby:
    def __init__(self, hall: Hall, public: bool) -> None:
        self._hall, self._is_public = hall, public
        self._listings: dict[Watcher, Listing] = {}
        self._changed: set[str] = set()
        self._members: set[str] = set()

    async def listing(self, holder: str | None) -> Listing:
        return Listing(await self._own(holder), *await self._public())

    def listing_of(self, watcher: Watcher) -> Listing:
        return self._listings[watcher]

    @contextmanager
    def watching(self, watcher: Watcher, listing: Listing) -> Iterator[None]:
        self._listings[watcher] = listing
        # Something may have changed while the listing was read.
        self.notice_id("")
        try:
            yield
        finally:
            del self._listings[watcher]

    def notice(self, room: Room) -> None:
        if self._listings:
            self._changed.add(room.id)
            self._members |= room.members

    def notice_id(self, room_id: str) -> None:
        """With no id, only the public lists are read again."""
        if self._listings:
            self._changed.add(room_id)

    def notice_everything(self) -> None:
        self.notice_id("")
        self._members.update(watcher.holder for watcher in self._listings if watcher.holder)

    @property
    def is_watched(self) -> bool:
        return bool(self._listings)

    async def refresh(self) -> None:
        changed, members, self._changed, self._members = self._changed, self._members, set(), set()
        if not (changed and self._listings):
            return
        try:
            public = await self._public()
            for watcher, (own, _, _) in list(self._listings.items()):
                if watcher.holder in members or any(room.id in changed for room in own):
                    own = await self._own(watcher.holder)
                if watcher in self._listings:
                    self._listings[watcher] = Listing(own, *public)
                    watcher.woken.set()
        except Unavailable:
            self._changed |= changed
            self._members |= members

    async def _own(self, holder: str | None) -> list[Room]:
        if holder is None:
            return []
        return await self._hall.rooms(await self._hall.store.read(queries.unfinished_of, holder, OWN_SHOWN))

    async def _public(self) -> tuple[list[Room], list[Room]]:
        if not self._is_public:
            return [], []
        waiting, playing = await self._hall.store.read(queries.public, SHOWN)
        return await self._hall.rooms(waiting), await self._hall.rooms(playing)
