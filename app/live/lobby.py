"""The public lists of the home page, and the feed of the TV."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.live.devices import Devices
from app.live.feeds import Feeds
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.live.tv import Showing, Tv
from app.people.person import Person
from app.rooms.room import Room, Status
from app.settings import Settings
from app.store import lobby, pairing
from app.store.events import RoomChanged
from app.store.store import Store

SHOWN, BOTS_SHOWN = 12, 6
# One address may fill this much of each list.
SHARE, BOTS_SHARE = 4, 2
REDRAWN_A_SECOND = 4
"""This many home pages a second get the boards of the games that are on."""


class Listing(NamedTuple):
    open: list[Room]
    live: list[Room]
    bots: list[Person]
    seekers: frozenset[str] = frozenset()
    """Some of the people who wait in "Play now"."""
    tv: Showing = Showing()
    present: frozenset[str] = frozenset()
    """Up to two of the devices that have a page open, which tells each visitor whether they are alone."""


NOTHING = Listing([], [], [])
_Rows = list[lobby.Listed]


def _outline(listing: Listing) -> dict[str, object]:
    """All about the games on show that no move changes."""
    rooms = filter(None, (*listing.live, listing.tv.room))
    return {room.id: (room.players, room.status, listing.tv.shows(room.id)) for room in rooms}


class Lobby(Feeds[Listing]):
    """It has one feed, whose key is empty."""

    poll_every = 1.0

    def __init__(
        self, store: Store, tasks: Tasks, rooms: Rooms, devices: Devices, settings: Settings
    ) -> None:
        super().__init__(tasks)
        self._store, self._rooms, self._settings = store, rooms, settings
        self._tv, self._devices = Tv(store, rooms), devices
        self._drawn_at = 0.0

    def pace(self, value: Listing) -> int:
        """With more home pages open, each one is updated less often and the cost stays the same."""
        return 10

    async def read(self, key: str = "") -> Listing:
        if not self._settings.lobby:
            return NOTHING._replace(present=self._devices.some_connected(2))

        def read(connection: Connection) -> tuple[_Rows, _Rows, list[Person], frozenset[str]]:
            share, now = self._share(BOTS_SHARE, BOTS_SHOWN), self._store.now()
            bots, seekers = lobby.bots(connection, now, BOTS_SHOWN, share), pairing.waiting(connection, now)
            return self._listed(connection, "waiting", SHOWN), self._live(connection), bots, seekers

        waiting, playing, bots, seekers = await self._store.read(read)
        live = await self.rooms(playing)
        tv, present = await self._tv.choose(live), self._devices.some_connected(2)
        return self._held_back(Listing(await self.rooms(waiting), live, bots, seekers, tv, present))

    def _held_back(self, fresh: Listing) -> Listing:
        """In a crowd, the little boards follow the moves less often. The lists themselves never wait."""
        now, feed = self._store.now(), self.watched.get("")
        shown, rest = (feed.latest, len(feed.watchers) / REDRAWN_A_SECOND) if feed else (None, 0)
        if shown and now - self._drawn_at < rest and _outline(shown) == _outline(fresh):
            return fresh._replace(live=shown.live, tv=shown.tv)
        self._drawn_at = now
        return fresh

    async def on_tv(self) -> Showing:
        if not self._settings.lobby:
            return Showing()
        return await self._tv.choose(await self.rooms(await self._store.read(self._live)))

    async def listed(self, status: Status, limit: int) -> list[lobby.Listed]:
        return await self._store.read(self._listed, status, limit) if self._settings.lobby else []

    async def rooms(self, listed: list[lobby.Listed]) -> list[Room]:
        return await self._rooms.get_many({each.id: each.version for each in listed})

    def _live(self, connection: Connection) -> list[lobby.Listed]:
        return lobby.live(connection, SHOWN, self._share(SHARE, SHOWN), self._store.now())

    def _listed(self, connection: Connection, status: Status, limit: int) -> list[lobby.Listed]:
        since = self._store.now() - self._settings.claim_after_seconds
        return lobby.listed(connection, status, limit, self._share(SHARE, limit), since)

    def _share(self, share: int, whole: int) -> int:
        return share if self._settings.rate_limits else whole


class TvFeeds(Feeds[Showing]):
    """It has one feed, whose key is empty. Unlike the lobby's, it brings each move at once."""

    poll_every, rest = 1.0, 0.1

    def __init__(self, store: Store, tasks: Tasks, lobby: Lobby) -> None:
        super().__init__(tasks)
        self._lobby = lobby
        store.events.on(RoomChanged, self._room_changed)

    async def read(self, key: str = "") -> Showing:
        return await self._lobby.on_tv()

    def _room_changed(self, event: RoomChanged) -> None:
        if (feed := self.watched.get("")) and feed.latest and feed.latest.shows(event.id):
            self.invalidate("")
