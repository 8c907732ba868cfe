"""Flags fall by themselves, with no page open."""

import asyncio

from app.live.background.tasks import Tasks
from app.live.rooms import Rooms
from app.rooms.room import Room
from app.store import queries

LOOK_EVERY = 1.0
_LOOK_AHEAD = 2 * LOOK_EVERY


class Flags:
    def __init__(self, rooms: Rooms, tasks: Tasks) -> None:
        self._rooms, self._tasks = rooms, tasks
        self._awaited: set[tuple[str, float]] = set()

    async def look_ahead(self) -> None:
        await self._rooms.time.pulse()
        for room_id, flag_at in await self._rooms.store.read(
            queries.flags_before, self._rooms.now() + _LOOK_AHEAD
        ):
            self._await(room_id, flag_at)

    def notice(self, room: Room) -> None:
        flag_at = room.flag_at
        if flag_at is not None and flag_at < self._rooms.now() + _LOOK_AHEAD:
            self._await(room.id, flag_at)

    def _await(self, room_id: str, flag_at: float) -> None:
        if (room_id, flag_at) not in self._awaited:
            self._awaited.add((room_id, flag_at))
            self._tasks.start(self._let_fall(room_id, flag_at))

    async def _let_fall(self, room_id: str, flag_at: float) -> None:
        try:
            await asyncio.sleep(flag_at - self._rooms.now() + 0.005)
            # Every change looks at the clock first, under the room's lock.
            await self._rooms.change(room_id, lambda room, _: room)
        finally:
            self._awaited.discard((room_id, flag_at))
