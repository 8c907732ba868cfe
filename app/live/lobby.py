"""The public lists of the home page, kept fresh while anybody is looking."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from sqlalchemy import Connection

from app.live.rooms import Rooms
from app.live.topics import LOBBY, Topics, Watcher
from app.people.person import Person
from app.rooms.room import Room, Status
from app.settings import Settings
from app.store import lobby

SHOWN, BOTS_SHOWN = 12, 6
# Of each list, for one address.
SHARE, BOTS_SHARE = 4, 2
REFRESH_EVERY = 1.0
# However many home pages are open, the public lists cost no more than this: each just hears less often.
PAGES_AT_ONCE, WAKE_EVERY = 10, 0.1


class Listing(NamedTuple):
    open: list[Room]
    live: list[Room]
    bots: list[Person]


class Lobby:
    def __init__(self, rooms: Rooms, topics: Topics, settings: Settings) -> None:
        self._rooms, self._topics, self._settings = rooms, topics, settings
        self.shown = Listing([], [], [])
        self._behind: dict[Watcher, None] = {}

    async def listing(self) -> Listing:
        if not self._settings.lobby:
            return Listing([], [], [])

        def read(connection: Connection) -> tuple[list[lobby.Listed], list[lobby.Listed], list[Person]]:
            share = BOTS_SHARE if self._settings.rate_limits else BOTS_SHOWN
            bots = lobby.bots(connection, self._rooms.now(), BOTS_SHOWN, share)
            return (
                self._listed(connection, "waiting", SHOWN),
                self._listed(connection, "playing", SHOWN),
                bots,
            )

        waiting, playing, bots = await self._rooms.store.read(read)
        return Listing(await self.rooms(waiting), await self.rooms(playing), bots)

    async def listed(self, status: Status, limit: int) -> list[lobby.Listed]:
        return await self._rooms.store.read(self._listed, status, limit) if self._settings.lobby else []

    async def rooms(self, listed: list[lobby.Listed]) -> list[Room]:
        return await self._rooms.get_many({each.id: each.version for each in listed})

    def is_behind(self, watcher: Watcher) -> bool:
        """It has yet to be woken for the public lists."""
        return watcher in self._behind

    @contextmanager
    def watching(self, watcher: Watcher, listing: Listing) -> Iterator[None]:
        if LOBBY not in self._topics:
            self.shown = listing
        try:
            with self._topics.watching(watcher, LOBBY):
                yield
        finally:
            self._behind.pop(watcher, None)

    async def refresh(self) -> None:
        if LOBBY in self._topics and _looks(listing := await self.listing()) != _looks(self.shown):
            self.shown = listing
            self._behind |= dict.fromkeys(self._topics.watchers(LOBBY))

    async def wake_a_few(self) -> None:
        for watcher in list(islice(self._behind, PAGES_AT_ONCE)):
            del self._behind[watcher]
            watcher.woken.set()

    def _listed(self, connection: Connection, status: Status, limit: int) -> list[lobby.Listed]:
        share = SHARE if self._settings.rate_limits else limit
        return lobby.listed(
            connection, status, limit, share, self._rooms.now() - self._settings.claim_after_seconds
        )


def _looks(listing: Listing) -> object:
    return [
        [(room.id, room.version) for room in rooms] for rooms in (listing.open, listing.live)
    ], listing.bots
