"""The rooms that the home page lists, kept fresh while anybody is looking."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from app.live.hall import Hall
from app.live.topics import LOBBY, Topic, Topics, Watcher
from app.refusals import Unavailable
from app.rooms.room import Room
from app.store import queries

SHOWN = 12
OWN_SHOWN = 30
REFRESH_EVERY = 1.0
# However many home pages are open, the public lists cost no more than this: each just hears less often.
PAGES_AT_ONCE, WAKE_EVERY = 10, 0.1

Public = tuple[list[Room], list[Room]]


class Listing(NamedTuple):
    own: list[Room]
    open: list[Room]
    live: list[Room]


class Lobby:
    def __init__(self, hall: Hall, topics: Topics, public: bool) -> None:
        self._hall, self._topics, self._is_public = hall, topics, public
        self._for_all: Public = [], []
        self._for_each: dict[str, list[Room]] = {}
        self._changed: set[str] = set()
        self._members: set[str] = set()
        self._behind: dict[Watcher, None] = {}

    async def listing(self, holder: str | None) -> Listing:
        return Listing(await self._own(holder), *await self._public())

    def listing_of(self, watcher: Watcher) -> Listing:
        return Listing(self._for_each.get(watcher.holder or "", []), *self._for_all)

    def is_behind(self, watcher: Watcher) -> bool:
        """It has yet to be woken for the public lists."""
        return watcher in self._behind

    @contextmanager
    def watching(self, watcher: Watcher, listing: Listing) -> Iterator[None]:
        holder = watcher.holder or ""
        if not self.is_watched:
            self._for_all = listing.open, listing.live
        self._for_each[holder] = listing.own
        try:
            with self._topics.watching(watcher, LOBBY, Topic("holder", holder)):
                # Something may have changed while the listing was read.
                self.notice_id("")
                yield
        finally:
            self._behind.pop(watcher, None)
            if Topic("holder", holder) not in self._topics:
                del self._for_each[holder]

    def notice(self, room: Room) -> None:
        if self._for_each:
            self._changed.add(room.id)
            self._members |= room.members

    def notice_id(self, room_id: str) -> None:
        """With no id, only the public lists are read again."""
        if self._for_each:
            self._changed.add(room_id)

    def notice_everything(self) -> None:
        self.notice_id("")
        self._members.update(self._for_each)

    @property
    def is_watched(self) -> bool:
        return LOBBY in self._topics

    async def refresh(self) -> None:
        changed, members, self._changed, self._members = self._changed, self._members, set(), set()
        if not (changed and self.is_watched):
            return
        try:
            public = await self._public()
            if _versions(public) != _versions(self._for_all):
                self._for_all = public
                self._behind |= dict.fromkeys(self._topics.watchers(LOBBY))
            for holder, own in list(self._for_each.items()):
                if holder in members or (own and any(room.id in changed for room in own)):
                    own = await self._own(holder or None)
                    if holder in self._for_each:
                        self._for_each[holder] = own
                        self._topics.wake(Topic("holder", holder))
        except Unavailable:
            self._changed |= changed
            self._members |= members

    async def wake_a_few(self) -> None:
        for watcher in list(islice(self._behind, PAGES_AT_ONCE)):
            del self._behind[watcher]
            watcher.woken.set()

    async def _own(self, holder: str | None) -> list[Room]:
        if holder is None:
            return []
        return await self._hall.rooms(await self._hall.store.read(queries.unfinished_of, holder, OWN_SHOWN))

    async def _public(self) -> Public:
        if not self._is_public:
            return [], []
        waiting, playing = await self._hall.store.read(queries.public, SHOWN)
        return await self._hall.rooms(waiting), await self._hall.rooms(playing)


def _versions(public: Public) -> list[list[tuple[str, int]]]:
    return [[(room.id, room.version) for room in rooms] for rooms in public]
