"""Who is connected to each room, through this process and the others. None of it is stored."""

from collections.abc import Iterable
from typing import NamedTuple

from cachetools import LRUCache

from app.rooms.room import Room
from app.store.events import PROCESS, PlayerSeen, PresenceChanged
from app.store.store import Store


class Presence(NamedTuple):
    seats: frozenset[int] = frozenset()
    spectators: int = 0

    def including(self, seats: tuple[int, ...]) -> "Presence":
        """Add a viewer's own seats, since they know that they are here before the next count does."""
        return self if self.seats.issuperset(seats) else Presence(self.seats.union(seats), self.spectators)


NOBODY = Presence()


class PresenceTracker:
    def __init__(self, store: Store) -> None:
        self._store, self._started_at = store, store.now()
        self._reports: dict[str, dict[str, PresenceChanged]] = {}  # by room, then by process
        self._totals: dict[str, Presence] = {}
        self._seen_at: LRUCache[tuple[str, int], float] = LRUCache(10_000)
        store.events.on(PresenceChanged, self._record)
        store.events.on(PlayerSeen, lambda event: self._saw(event.id, event.seats))

    def of(self, room_id: str) -> Presence:
        return self._totals.get(room_id, NOBODY)

    def everywhere(self) -> dict[str, Presence]:
        return dict(self._totals)

    def is_looking_elsewhere(self, room_id: str, seats: tuple[int, ...]) -> bool:
        """Whether one of the seats has the room in a visible tab, through another process."""
        reports = self._reports.get(room_id, {}).values()
        return any(report.process != PROCESS and set(seats) & set(report.looking) for report in reports)

    def last_seen(self, room_id: str, seat: int) -> float:
        if seat in self.of(room_id).seats:
            return self._store.now()
        return self._seen_at.get((room_id, seat), self._started_at)

    def reports_of(self, process: str) -> list[PresenceChanged]:
        return [reports[process] for reports in self._reports.values() if process in reports]

    def report(self, report: PresenceChanged) -> None:
        """Deliver the report, unless it is the same as that process's last."""
        if report != self._reports.get(report.id, {}).get(report.process, PresenceChanged(*report[:2])):
            self._store.events.deliver(report)

    def forget(self, process: str) -> None:
        for report in self.reports_of(process):
            self.report(PresenceChanged(process, report.id))

    def note_visit(self, room: Room, holder: str | None) -> None:
        """A player who reloads or polls has no socket, but has not gone."""
        if room.clock and (seats := room.seats_of(holder)):
            self._store.events.deliver(PlayerSeen(PROCESS, room.id, seats))

    def _record(self, report: PresenceChanged) -> None:
        self._saw(report.id, self._totals.pop(report.id, NOBODY).seats)
        latest = self._reports.pop(report.id, {}) | {report.process: report}
        if present := {process: each for process, each in latest.items() if each.seats or each.spectators}:
            seats = frozenset(seat for each in present.values() for seat in each.seats)
            self._reports[report.id] = present
            self._totals[report.id] = Presence(seats, sum(each.spectators for each in present.values()))

    def _saw(self, room_id: str, seats: Iterable[int]) -> None:
        for seat in seats:
            self._seen_at[room_id, seat] = self._store.now()
