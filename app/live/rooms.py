"""Reading and changing rooms, through a cache that can be dropped at any time."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.fairness import QUICK_PLIES, run_in_thread
from app.refusals import Damaged, NotFound, Unavailable
from app.rooms.changes import Command, apply, create, unchanged
from app.rooms.room import Room
from app.rooms.tokens import is_room_id
from app.store import queries, series
from app.store.events import GameEnded, RoomChanged, RoomDeleted
from app.store.removals import delete_room
from app.store.rooms import Outdated
from app.store.rows import StoredRoom, read_details
from app.store.store import Store, db_timeout
from pylos.refusals import Refusal
from pylos.text import Text

log = logging.getLogger("pylos.rooms")

CACHED_PLIES = 400_000
ATTEMPTS = 20


class Rooms:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._cache: LRUCache[str, Room] = LRUCache(CACHED_PLIES, lambda room: room.ply + len(room.chat) + 20)
        self._announced: LRUCache[str, int] = LRUCache(10_000)  # the versions that other processes stored
        self._changing: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._replaying: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        store.events.on(RoomChanged, self._remember)
        store.events.on(RoomDeleted, lambda event: self._cache.pop(event.id, None))
        store.events.on(GameEnded, _log_end)

    async def get(self, room_id: str) -> Room:
        """Return the room as it is stored. The cache only saves replaying its moves."""
        while True:
            known, announced = self._cache.get(room_id), self._announced.get(room_id, 0)
            room = await self._load(room_id, known) if is_room_id(room_id) else None
            if room is None or (known and room.version < known.version):  # A backup may have been restored.
                self._cache.pop(room_id, None)
            if room is None:
                raise no_such_room()
            # Another process may have announced a change during the read.
            if self._announced.get(room_id, 0) <= max(announced, room.version):
                break
        self._announced.pop(room_id, None)
        if (known := self._cache.get(room_id)) and known.version >= room.version:
            return known
        self._store.events.deliver(RoomChanged(room.id, room.version, room))
        return room

    async def get_many(self, versions: queries.Versions) -> list[Room]:
        """Rooms that are cached at those versions are not read. Deleted and damaged ones are left out."""
        found = []
        for room_id, version in versions.items():
            known = self._cache.get(room_id)
            with suppress(NotFound, Damaged):
                found.append(known if known and known.version >= version else await self.get(room_id))
        return found

    async def latest(self, room: Room) -> Room:
        """Return the newest game of the room's series of rematches."""
        with suppress(NotFound, Damaged):
            if room.rematch_id and (latest := await self._store.read(series.latest, room.id)) != room.id:
                return await self.get(latest)
        return room

    def is_current(self, room: Room) -> bool:
        """Whether this process has heard of no newer version."""
        return room.version >= max(self._cache.get(room.id, room).version, self._announced.get(room.id, 0))

    async def add(self, room: Room) -> Room:
        async with db_timeout():
            (room,) = await self._store.save(create(room))
        log.info("room %s made: %s, size %s", room.id, room.game.setup.game, room.game.setup.size)
        return room

    async def delete(self, room_id: str) -> None:
        await self._store.write(delete_room, room_id, await self._store.time.checked_now())

    async def change(self, room_id: str, command: Command) -> Room:
        """Apply the command, and store the result unless the stored room has changed in the meantime."""
        if room_id not in self._cache:
            await self.get(room_id)  # A long replay is not the database's fault, so it is not timed.
        async with db_timeout(), self._changing.setdefault(room_id, asyncio.Lock()):
            cached = self._cache.get(room_id)
            if cached and self.is_current(cached) and (room := await self._try(cached, command, True)):
                return room
            for _ in range(ATTEMPTS):
                if room := await self._try(await self.get(room_id), command, False):
                    return room
        raise Unavailable("busy", Text("The room is too busy just now. Try again in a moment."))

    async def change_latest(self, room_id: str, command: Command) -> Room:
        """Change the newest game of the series, even a rematch that begins at this very moment."""
        room = await self.get(room_id)
        while True:
            room = await self.change((await self.latest(room)).id, command)
            if not room.rematch_id or await self.latest(room) is room:
                return room

    async def _try(self, room: Room, command: Command, is_cached: bool) -> Room | None:
        """Return `None` if the room may be stale. Only a successful write proves a cached room current."""
        now, refusal = await self._store.time.checked_now(), None
        try:
            changes = apply(room, command, now)
        except Refusal as refused:
            changes, refusal = apply(room, unchanged, now), refused  # A flag falls all the same.
        if is_cached and not changes:
            return None
        try:
            room = (await self._store.save(*changes))[0] if changes else room
        except Outdated:
            return None
        if refusal:
            raise refusal
        return room

    async def _load(self, room_id: str, known: Room | None) -> Room | None:
        stored = await self._store.read(queries.fetch, room_id, known)
        if not isinstance(stored, StoredRoom):
            return stored
        if stored.plies_to_replay(known) <= QUICK_PLIES:
            return stored.room(known)
        # Whoever held the lock may have replayed the same game and cached it.
        async with self._replaying.setdefault(room_id, asyncio.Lock()):
            return await run_in_thread(partial(stored.room, self._cache.get(room_id)))

    def _remember(self, event: RoomChanged) -> None:
        known, row = self._cache.get(event.id), event.row
        if event.room:
            self._cache[event.id] = known if known and known.version > event.version else event.room
        elif known and row and (known.version + 1, known.turns + 1) == (event.version, row["turns"]):
            # Another process has stored the next move. Any other change may have altered the chat too.
            room = StoredRoom(row, read_details(row["details"]), known.chat).room(known)
            self._store.events.deliver(RoomChanged(room.id, room.version, room))
        else:
            self._announced[event.id] = event.version


def _log_end(end: GameEnded) -> None:
    if end.is_ours:
        log.info("room %s ended at ply %d: %s, winner %s", end.id, end.ply, end.reason, end.winner)


def no_such_room() -> NotFound:
    return NotFound("no_such_room", Text("There is no room at this address."))
