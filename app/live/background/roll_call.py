"""Writes down that Dark has come to a tournament game, in case Light never does."""

import asyncio
from functools import partial

from app.live.background.tasks import Tasks
from app.live.rooms import Rooms
from app.rooms import endings
from app.rooms.room import Room

# Light nearly always moves within this, and saves the write. It is never put off into the last seconds.
PUT_OFF, LAST_SECONDS = 8.0, 10.0


class RollCall:
    def __init__(self, rooms: Rooms, tasks: Tasks) -> None:
        self._rooms, self._tasks = rooms, tasks
        self._noting: set[str] = set()

    def note(self, room: Room, holder: str | None) -> None:
        if endings.awaits_dark(room, holder) and room.id not in self._noting:
            self._noting.add(room.id)
            self._tasks.start(self._write(room, holder))

    async def _write(self, room: Room, holder: str | None) -> None:
        try:
            await asyncio.sleep(min(PUT_OFF, (room.flag_at or 0) - LAST_SECONDS - self._rooms.now()))
            await self._rooms.change(room.id, partial(endings.note_dark, holder=holder))
        finally:
            self._noting.discard(room.id)
