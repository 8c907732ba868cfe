"""The rooms that somebody is looking at: each as it last was, and who is there."""

import asyncio
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager
from functools import partial

from app.live.attendance import HERE, Attendance, Presence
from app.live.topics import Topic, Topics, Watcher
from app.rooms.room import Room

PRESENCE_EVERY = 1.0


class Channel:
    def __init__(self, room: Room, presence: Presence) -> None:
        self.room = room
        self.presence = presence
        self.closed = False
        self.topic = Topic("room", room.id)
        self.counted_at = -PRESENCE_EVERY
        self.count_due = False

    def count(self, watchers: Collection[Watcher]) -> Presence:
        """People, not tabs."""
        people = {watcher.holder or watcher for watcher in watchers}
        players = [holder for holder in self.room.holders if holder in people]
        seats = frozenset(seat for holder in players for seat in self.room.seats_of(holder))
        shown = {watcher.holder for watcher in watchers if not watcher.is_hidden}
        looking = frozenset(
            seat for holder in players if holder in shown for seat in self.room.seats_of(holder)
        )
        return Presence(seats, len(people) - len(players), looking)


class Channels:
    def __init__(self, topics: Topics, attendance: Attendance) -> None:
        self._topics, self._attendance = topics, attendance
        self._channels: dict[str, Channel] = {}
        attendance.listeners.append(self._note_report)

    def __contains__(self, room_id: str) -> bool:
        return room_id in self._channels

    def versions(self) -> dict[str, int]:
        return {room_id: channel.room.version for room_id, channel in self._channels.items()}

    def audiences(self, wanted: Callable[[Room], bool]) -> list[tuple[Room, set[str | None]]]:
        return [
            (channel.room, {watcher.holder for watcher in self._topics.watchers(channel.topic)})
            for channel in self._channels.values()
            if wanted(channel.room)
        ]

    def close(self, room_id: str) -> None:
        """The room has been deleted."""
        if channel := self._channels.get(room_id):
            channel.closed = True
            self._topics.wake(channel.topic)

    def _note_report(self, process: str, room_id: str) -> None:
        if process != HERE and (channel := self._channels.get(room_id)):
            self._count_soon(channel)

    def publish(self, room: Room) -> None:
        channel = self._channels.get(room.id)
        if channel and room.version > channel.room.version:
            if room.players != channel.room.players:
                self._count_soon(channel)
            channel.room = room
            self._topics.wake(channel.topic)

    @contextmanager
    def watching(self, room: Room, watcher: Watcher) -> Iterator[Channel]:
        """Enter with no `await` since `room` was read, or a change could fall between the two."""
        channel = self._channels.setdefault(room.id, Channel(room, self._attendance.presence(room.id)))
        self._count_soon(channel)
        watcher.on_turning = partial(self._count_soon, channel)
        try:
            with self._topics.watching(watcher, channel.topic):
                yield channel
        finally:
            self._count_soon(channel)

    def _count_soon(self, channel: Channel) -> None:
        if not channel.count_due:
            channel.count_due = True
            loop = asyncio.get_running_loop()
            loop.call_later(max(0, channel.counted_at + PRESENCE_EVERY - loop.time()), self._count, channel)

    def _count(self, channel: Channel) -> None:
        channel.count_due, channel.counted_at = False, asyncio.get_running_loop().time()
        self._attendance.report(HERE, channel.room.id, channel.count(self._topics.watchers(channel.topic)))
        presence = self._attendance.presence(channel.room.id)
        if channel.topic not in self._topics:
            del self._channels[channel.room.id]
        if presence != channel.presence:
            channel.presence = presence
            self._topics.wake(channel.topic)
