"""Reading and marking inboxes. A watched one is kept in memory, where a move changes it without a read."""

import asyncio
from itertools import islice

from app.live.feeds import Feeds
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.rooms.inbox import Inbox
from app.rooms.room import Room
from app.store import inboxes
from app.store.events import EventsMissed, PersonChanged, RoomChanged, RoomDeleted
from app.store.store import Store, db_timeout

READ_AT_ONCE = 32


class Inboxes(Feeds[Inbox]):
    rest = 0.05

    def __init__(self, store: Store, tasks: Tasks, rooms: Rooms) -> None:
        super().__init__(tasks)
        self._store, self._rooms = store, rooms
        # A round changes 256 inboxes at once. They are read in batches, and moves pass between those.
        self._reading = asyncio.Lock()
        self._unread: dict[asyncio.Future[inboxes.InboxRows], str] = {}
        self._owners: dict[str, set[str]] = {}  # For each room, the people whose watched inbox holds it.
        store.events.on(RoomChanged, self._room_changed)
        store.events.on(RoomDeleted, lambda event: [*map(self.invalidate, self._owners.get(event.id, ()))])
        store.events.on(PersonChanged, lambda event: self.invalidate(event.id))
        store.events.on(EventsMissed, lambda _: [*map(self.invalidate, self.watched)])

    async def read(self, key: str) -> Inbox:
        rows = asyncio.Future[inboxes.InboxRows]()
        self._unread[rows] = key
        try:
            async with db_timeout(), self._reading:
                while not rows.done():
                    await self._read_a_batch()
        finally:
            self._unread.pop(rows, None)
        return await self.from_rows(key, rows.result())

    async def _read_a_batch(self) -> None:
        batch = dict(islice(self._unread.items(), READ_AT_ONCE))
        found = await self._store.read(
            lambda connection: [inboxes.read(connection, each) for each in batch.values()]
        )
        for future, rows in zip(batch, found, strict=True):
            self._unread.pop(future, None)
            future.set_result(rows)

    async def from_rows(self, person: str, rows: inboxes.InboxRows) -> Inbox:
        rooms = await self._rooms.get_many(rows.versions)
        while not all(map(self._rooms.is_current, rooms)):  # One changed while another was being read.
            rooms = await self._rooms.get_many(
                {room.id: room.version + (not self._rooms.is_current(room)) for room in rooms}
            )
        return Inbox(
            person,
            {room.id: room for room in rooms},
            rows.end_not_seen,
            rows.read_to,
            rows.wooden,
            rows.blocks,
            rows.invitations,
        )

    def watched_rooms(self) -> list[Room]:
        """List the rooms that are in some watched inbox."""
        return [self.watched[next(iter(people))].value.rooms[own] for own, people in self._owners.items()]

    async def mark_seen(self, person: str, room_id: str) -> None:
        await self._store.write(inboxes.mark_seen, person, [room_id])

    async def mark_all_seen(self, person: str) -> None:
        await self._store.write(inboxes.mark_all_seen, person)

    async def mark_read(self, person: str, room_id: str, number: int) -> None:
        await self._store.write(inboxes.mark_read, person, room_id, number)

    def on_change(self, key: str, before: Inbox | None, after: Inbox | None) -> None:
        were, are = (before or Inbox()).rooms.keys(), (after or Inbox()).rooms.keys()
        if were == are:
            return
        for room_id in are - were:
            self._owners.setdefault(room_id, set()).add(key)
        for room_id in were - are:
            self._owners[room_id].remove(key)
            if not self._owners[room_id]:
                del self._owners[room_id]

    def _room_changed(self, event: RoomChanged) -> None:
        for person in self._owners.get(event.id, ()):
            feed = self.watched[person]
            inbox, room = feed.value, event.room
            if event.version <= inbox.rooms[event.id].version:
                continue
            if not room:
                self.tasks.start(self._rooms.get(event.id), key=("read", event.id))
            else:
                feed.publish(inbox._replace(rooms={**inbox.rooms, room.id: room}))
                if len(inbox.rooms) >= inboxes.LIMITS["on"]:  # Another game may now be more urgent.
                    self.invalidate(person)
