"""The rooms that sockets are watching, and the count of who is in each."""

import asyncio

from app.live.feeds import Feeds
from app.live.presence import PresenceTracker
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.rooms.room import Room
from app.store import queries
from app.store.database import is_shared
from app.store.events import PROCESS, EventsMissed, PresenceChanged, RoomChanged, RoomDeleted
from app.store.store import Store

COUNT_EVERY = 1.0
# On SQLite, only a command such as `pylos delete` changes a room behind this process's back.
COMPARE_EVERY, COMPARE_ALONE_EVERY = 3.0, 6.0


class RoomFeeds(Feeds[Room]):
    def __init__(self, store: Store, tasks: Tasks, rooms: Rooms, presence: PresenceTracker) -> None:
        super().__init__(tasks)
        self._store, self._rooms, self._presence = store, rooms, presence
        self._just_counted: dict[str, bool] = {}  # Each value says whether another count is wanted.
        comparing = tasks.repeat(
            self._compare, COMPARE_EVERY if is_shared(store.engine) else COMPARE_ALONE_EVERY
        )
        store.events.on(RoomChanged, self._room_changed)
        store.events.on(RoomDeleted, lambda event: self.invalidate(event.id))
        store.events.on(PresenceChanged, self._presence_changed)
        store.events.on(EventsMissed, lambda _: comparing.trigger())

    async def read(self, key: str) -> Room:
        return await self._rooms.get(key)

    def on_change(self, key: str, before: Room | None, after: Room | None) -> None:
        if before and after and before.players != after.players:
            self.on_watchers(key)

    def on_watchers(self, key: str) -> None:
        is_too_soon = self._just_counted[key] = key in self._just_counted
        if not is_too_soon:
            asyncio.get_running_loop().call_later(COUNT_EVERY, self._count_again_if_wanted, key)
            self._presence.report(self._count(key))

    def _count_again_if_wanted(self, room_id: str) -> None:
        if self._just_counted.pop(room_id):
            self.on_watchers(room_id)

    def _count(self, room_id: str) -> PresenceChanged:
        """Count people, not tabs."""
        if not ((feed := self.watched.get(room_id)) and (room := feed.latest)):
            return PresenceChanged(PROCESS, room_id)
        people = {watcher.holder or watcher.device or watcher for watcher in feed.watchers}
        players = {holder for holder in room.holders if holder in people}
        looking = {holder for holder in players if self.is_looked_at(room_id, holder)}

        def seats_of(holders: set[str]) -> tuple[int, ...]:
            return tuple(sorted({seat for holder in holders for seat in room.seats_of(holder)}))

        return PresenceChanged(
            PROCESS, room_id, seats_of(players), len(people) - len(players), seats_of(looking)
        )

    def _presence_changed(self, event: PresenceChanged) -> None:
        if feed := self.watched.get(event.id):
            feed.wake()

    def _room_changed(self, event: RoomChanged) -> None:
        if not (feed := self.watched.get(event.id)) or (feed.latest and feed.latest.version >= event.version):
            return
        if event.room:
            feed.publish(event.room)
        else:
            self.tasks.start(self._rooms.get(event.id), key=("read", event.id))

    async def _compare(self) -> None:
        """Check every watched room against the database, so that a lost event matters only briefly."""
        watched = {room_id: feed.latest.version for room_id, feed in self.watched.items() if feed.latest}
        stored = await self._store.read(queries.versions, list(watched)) if watched else {}
        for room_id, version in watched.items():
            if room_id not in stored:
                self._store.events.deliver(RoomDeleted(room_id))
            elif stored[room_id] > version:
                self.invalidate(room_id)
