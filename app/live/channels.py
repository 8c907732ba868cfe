"""Who is looking at which room. A watcher is woken, never queued for, so a slow one skips to the newest."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from cachetools import LRUCache

from app.rooms.room import Room

PRESENCE_EVERY = 1.0


class Presence(NamedTuple):
    seats: frozenset[int] = frozenset()
    spectators: int = 0

    def including(self, seats: tuple[int, ...]) -> "Presence":
        """For a viewer, who knows that they are here before the next count does."""
        return self._replace(seats=self.seats.union(seats)) if seats else self


class Watcher:
    __slots__ = ("holder", "woken")

    def __init__(self, holder: str | None) -> None:
        self.holder = holder
        self.woken = asyncio.Event()
        self.woken.set()


class Channel:
    def __init__(self, room: Room) -> None:
        self.room = room
        self.presence = Presence()
        self.watchers: set[Watcher] = set()
        self.counted_at = -PRESENCE_EVERY
        self.count_due = False

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.woken.set()

    def count(self) -> Presence:
        """People, not tabs."""
        people = {watcher.holder or watcher for watcher in self.watchers}
        players = [holder for holder in self.room.holders if holder in people]
        seats = frozenset(seat for holder in players for seat in self.room.seats_of(holder))
        return Presence(seats, len(people) - len(players))


class Channels:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._channels: dict[str, Channel] = {}
        self._started_at = now()
        self._seen_at: LRUCache[tuple[str, int], float] = LRUCache(100_000)

    def last_seen(self, room_id: str, seat: int) -> float:
        if seat in self.presence(room_id).seats:
            return self._now()
        return self._seen_at.get((room_id, seat), self._started_at)

    def glimpse(self, room: Room, holder: str | None) -> None:
        """A player who reloads or polls has no socket, but has not gone."""
        if room.clock:
            self._saw(room.id, room.seats_of(holder))

    def _saw(self, room_id: str, seats: Iterable[int]) -> None:
        for seat in seats:
            self._seen_at[room_id, seat] = self._now()

    def presence(self, room_id: str) -> Presence:
        channel = self._channels.get(room_id)
        return channel.presence if channel else Presence()

    def publish(self, room: Room) -> None:
        channel = self._channels.get(room.id)
        if channel and room.version > channel.room.version:
            if room.players != channel.room.players:
                self._count_soon(channel)
            channel.room = room
            channel.wake()

    @contextmanager
    def watching(self, room: Room, watcher: Watcher) -> Iterator[Channel]:
        """Enter with no `await` since `room` was read, or a change could fall between the two."""
        channel = self._channels.setdefault(room.id, Channel(room))
        channel.watchers.add(watcher)
        self._count_soon(channel)
        try:
            yield channel
        finally:
            channel.watchers.discard(watcher)
            self._count_soon(channel)

    def _count_soon(self, channel: Channel) -> None:
        if not channel.count_due:
            channel.count_due = True
            loop = asyncio.get_running_loop()
            loop.call_later(max(0, channel.counted_at + PRESENCE_EVERY - loop.time()), self._count, channel)

    def _count(self, channel: Channel) -> None:
        channel.count_due, channel.counted_at = False, asyncio.get_running_loop().time()
        presence = channel.count()
        if not channel.watchers:
            del self._channels[channel.room.id]
        if presence != channel.presence:
            self._saw(channel.room.id, channel.presence.seats - presence.seats)
            channel.presence = presence
            channel.wake()
