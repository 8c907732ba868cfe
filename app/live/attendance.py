"""Who is connected to each room, in this process and in the others. None of it is stored."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from cachetools import LRUCache

from app.rooms.room import Room

HERE = ""


class Presence(NamedTuple):
    seats: frozenset[int] = frozenset()
    spectators: int = 0
    looking: frozenset[int] = frozenset()
    """The seats that have the room before them, and not only in a hidden tab. It is only reported."""

    def including(self, seats: tuple[int, ...]) -> "Presence":
        """For a viewer, who knows that they are here before the next count does."""
        return self if self.seats.issuperset(seats) else Presence(self.seats.union(seats), self.spectators)


NOBODY = Presence()


class Attendance:
    def __init__(self, now: Callable[[], float]) -> None:
        self._now = now
        self._started_at = now()
        self._by_process: dict[str, dict[str, Presence]] = {}
        self._seen_at: LRUCache[tuple[str, int], float] = LRUCache(100_000)
        self.listeners: list[Callable[[str, str], None]] = []
        """Each is called with the process and the room of every report that changes something."""
        self.on_visit: Callable[[str, tuple[int, ...]], None] | None = None

    def presence(self, room_id: str) -> Presence:
        reports = [rooms[room_id] for rooms in self._by_process.values() if room_id in rooms]
        seats = frozenset(seat for report in reports for seat in report.seats)
        return Presence(seats, sum(report.spectators for report in reports))

    def is_looking_elsewhere(self, room_id: str, seats: tuple[int, ...]) -> bool:
        others = (rooms for process, rooms in self._by_process.items() if process != HERE)
        return any(rooms.get(room_id, NOBODY).looking.intersection(seats) for rooms in others)

    def reported_by(self, process: str) -> dict[str, Presence]:
        return self._by_process.get(process, {})

    def report(self, process: str, room_id: str, presence: Presence) -> None:
        rooms = self._by_process.setdefault(process, {})
        before = rooms.pop(room_id, NOBODY)
        if presence != NOBODY:
            rooms[room_id] = presence
        if presence != before:
            self.saw(room_id, before.seats)
            for listener in self.listeners:
                listener(process, room_id)

    def forget(self, process: str) -> None:
        for room_id in list(self.reported_by(process)):
            self.report(process, room_id, NOBODY)
        self._by_process.pop(process, None)

    def last_seen(self, room_id: str, seat: int) -> float:
        if seat in self.presence(room_id).seats:
            return self._now()
        return self._seen_at.get((room_id, seat), self._started_at)

    def note_visit(self, room: Room, holder: str | None) -> None:
        """A player who reloads or polls has no socket, but has not gone."""
        if room.clock and (seats := room.seats_of(holder)):
            self.saw(room.id, seats)
            if self.on_visit:
                self.on_visit(room.id, seats)

    def saw(self, room_id: str, seats: Iterable[int]) -> None:
        for seat in seats:
            self._seen_at[room_id, seat] = self._now()
