"""The path of every change: apply it to the room, commit if the stored version is unchanged, publish."""

import asyncio
import logging
from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.dates import today
from app.fairness import QUICK_PLIES, run_in_thread
from app.live.site_time import SiteTime
from app.refusals import Damaged, NotFound, Refusal, Unavailable
from app.rooms import endings, rematch
from app.rooms.room import Room
from app.rooms.tokens import is_room_id
from app.store import queries, series
from app.rooms.changes import Change
from app.store.store import InTime, Store
from app.store.rooms import Outdated
from app.text import Text

log = logging.getLogger("pylos.rooms")

Command = Callable[[Room, float], Room]
"""Given a room and the time, the changed room; or the same object if there is nothing to do."""

CACHED_PLIES = 400_000
ATTEMPTS = 20


class Rooms:
    def __init__(self, store: Store) -> None:
        self.store = store
        self.time = SiteTime(store)
        self.listeners: list[Callable[[Room], None]] = []
        """Each is called with every room that is newer than what this process knew."""
        self.on_own_change: Callable[[Room], None] = lambda _: None
        """Called with every room that this process itself has stored."""
        self._cache: LRUCache[str, Room] = LRUCache(CACHED_PLIES, lambda room: room.ply + len(room.chat) + 20)
        self._expected: LRUCache[str, int] = LRUCache(10_000)
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()
        self._replaying: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    def now(self) -> float:
        return self.time.now()

    async def room(self, room_id: str) -> Room:
        """The room as it is stored."""
        while True:
            known, expected = self._cache.get(room_id), self._expected.get(room_id, 0)
            room = await self._load(room_id, known) if is_room_id(room_id) else None
            if room is None or (known and room.version < known.version):  # deleted, or restored from a backup
                self._cache.pop(room_id, None)
            if room is None:
                raise no_such_room()
            # Another process may have announced a change while we were reading.
            if self._expected.get(room_id, 0) <= max(expected, room.version):
                return self._publish(room)

    async def _load(self, room_id: str, known: Room | None) -> Room | None:
        stored = await self.store.read(queries.fetch, room_id, known)
        if not isinstance(stored, queries.Stored):
            return stored
        if stored.plies_beyond(known) <= QUICK_PLIES:
            return stored.room(known)
        # By its turn, another request may have replayed the same game.
        async with self._replaying.setdefault(room_id, asyncio.Lock()):
            return await run_in_thread(partial(stored.room, self._cache.get(room_id)))

    async def latest(self, room: Room) -> Room:
        """The newest game of its series of rematches."""
        with suppress(NotFound, Damaged):
            if room.rematch_id and (latest := await self.store.read(series.latest, room.id)) != room.id:
                return await self.room(latest)
        return room

    def expect(self, room_id: str, version: int) -> None:
        self._expected[room_id] = version

    def is_current(self, room: Room) -> bool:
        """As far as this process has heard."""
        return room.version >= max(self._cache.get(room.id, room).version, self._expected.get(room.id, 0))

    async def rooms(self, versions: queries.Versions) -> list[Room]:
        found = []
        for room_id, version in versions.items():
            known = self._cache.get(room_id)
            try:
                found.append(known if known and known.version >= version else await self.room(room_id))
            except (NotFound, Damaged):
                continue
        return found

    async def open(self, room: Room) -> Room:
        async with InTime():
            (room,) = await self.store.commit(Change(None, dated(room)))
        log.info("room %s made: %s, size %s", room.id, room.game.setup.game, room.game.setup.size)
        self.on_own_change(room)
        return self._publish(room)

    async def change(self, room_id: str, command: Command) -> Room:
        if room_id not in self._cache:
            await self.room(room_id)  # a long replay is not the database's fault, so it is not timed
        async with InTime(), self._locks.setdefault(room_id, asyncio.Lock()):
            return await self._change(room_id, command)

    async def _change(self, room_id: str, command: Command) -> Room:
        cached = self._cache.get(room_id)
        for _ in range(ATTEMPTS):
            before = cached or await self.room(room_id)
            if self.time.in_doubt:
                await self.time.pulse()
            now = self.now()
            # The conditional write vouches for a cached room. Without one, only the database can.
            try:
                if (flagged := endings.flag(before, now)) is not before:
                    before, cached = await self._commit(before, flagged), None
                after = command(before, now)
                if after is not before:
                    return await self._commit(before, after)
                if not cached:
                    return before
            except Outdated:
                pass
            except Refusal as refusal:
                if not cached or isinstance(refusal, Unavailable):
                    raise
            cached = None
        raise Unavailable("busy", Text("The room is too busy just now. Try again in a moment."))

    async def _commit(self, before: Room, after: Room) -> Room:
        after = after.but(version=before.version + 1)
        writes = [Change(before, after)]
        if after.rematch_id != before.rematch_id:
            writes.append(Change(None, dated(rematch.rematch_of(after, self.now()))))
        stored = await self.store.commit(*writes)
        if (result := after.result) and not before.result:
            log.info(
                "room %s ended at ply %d: %s, winner %s", after.id, after.ply, result.reason, result.winner
            )
        for room in stored:
            self._publish(room)
            self.on_own_change(room)
        return stored[0]

    def adopt(self, rooms: Iterable[Room]) -> None:
        """Rooms that this process has stored as part of something else."""
        for room in rooms:
            self._publish(room)

    def _publish(self, room: Room) -> Room:
        known = self._cache.get(room.id)
        if known and known.version >= room.version:
            return known
        self._cache[room.id] = room
        for listener in self.listeners:
            listener(room)
        return room


def dated(room: Room) -> Room:
    return room if room.date else replace(room, date=today())


def no_such_room() -> NotFound:
    return NotFound("no_such_room", Text("There is no room at this address."))
