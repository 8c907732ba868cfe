"""The public lists of the home page."""

from typing import NamedTuple

from sqlalchemy import Connection

from app.live.feeds import Feeds
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.people.person import Person
from app.rooms.room import Room, Status
from app.settings import Settings
from app.store import lobby
from app.store.store import Store

SHOWN, BOTS_SHOWN = 12, 6
# One address may fill this much of each list.
SHARE, BOTS_SHARE = 4, 2


class Listing(NamedTuple):
    open: list[Room]
    live: list[Room]
    bots: list[Person]


NOTHING = Listing([], [], [])


class Lobby(Feeds[Listing]):
    """It has one feed, whose key is empty."""

    poll_every = 1.0

    def __init__(self, store: Store, tasks: Tasks, rooms: Rooms, settings: Settings) -> None:
        super().__init__(tasks)
        self._store, self._rooms, self._settings = store, rooms, settings

    def pace(self, value: Listing) -> int:
        """With more home pages open, each one is updated less often and the cost stays the same."""
        return 10

    async def read(self, key: str = "") -> Listing:
        if not self._settings.lobby:
            return NOTHING

        def read(connection: Connection) -> tuple[list[lobby.Listed], list[lobby.Listed], list[Person]]:
            share = BOTS_SHARE if self._settings.rate_limits else BOTS_SHOWN
            bots = lobby.bots(connection, self._store.now(), BOTS_SHOWN, share)
            waiting = self._listed(connection, "waiting", SHOWN)
            return waiting, self._listed(connection, "playing", SHOWN), bots

        waiting, playing, bots = await self._store.read(read)
        return Listing(await self.rooms(waiting), await self.rooms(playing), bots)

    async def listed(self, status: Status, limit: int) -> list[lobby.Listed]:
        return await self._store.read(self._listed, status, limit) if self._settings.lobby else []

    async def rooms(self, listed: list[lobby.Listed]) -> list[Room]:
        return await self._rooms.get_many({each.id: each.version for each in listed})

    def _listed(self, connection: Connection, status: Status, limit: int) -> list[lobby.Listed]:
        share = SHARE if self._settings.rate_limits else limit
        return lobby.listed(
            connection, status, limit, share, self._store.now() - self._settings.claim_after_seconds
        )
