"""Starting work that is due by itself: flags, the computer's moves, rounds and notifications.

Each due time is stored, so it survives a restart. Events only make a job start more exactly.
"""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress

from app.live.rooms import Rooms
from app.live.tasks import Job, Tasks
from app.refusals import Damaged, NotFound
from app.rooms.changes import unchanged
from app.store import due, queries
from app.store.database import is_shared
from app.store.events import NotificationQueued, RoomChanged, TournamentChanged
from app.store.store import Store

TICK = 1.0
# While nothing is near, one process on SQLite asks this seldom, since its own events tell it of changes.
LOOK_EVERY = 5.0
# Thousands of deadlines can fall together, and requests must pass between them.
FLAGS_AT_ONCE = 25


class Scheduler:
    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store, self._tasks = store, tasks
        self._jobs: dict[due.Kind, Job] = {}
        self._look_every, self._look_at = 0 if is_shared(store.engine) else LOOK_EVERY, 0.0
        tasks.repeat(self._tick, TICK)
        store.events.on(
            RoomChanged, lambda event: self._run_at("flag", event.room.flag_at if event.room else None)
        )
        store.events.on(TournamentChanged, lambda event: self._run_at("tournament", event.due_at))
        store.events.on(NotificationQueued, lambda event: self._run_at("notification", event.due_at))

    def add(self, kind: due.Kind, work: Callable[[], Awaitable[None]], rest: float = 0) -> Job:
        self._jobs[kind] = self._tasks.repeat(work, rest=rest)
        return self._jobs[kind]

    async def _tick(self) -> None:
        await self._store.time.keep_alive()
        if (now := self._store.now()) >= self._look_at:
            self._look_at = now + self._look_every
            for kind, at in set(await self._store.read(due.before, self._look_at + 2 * TICK)):
                self._run_at(kind, at)

    def _run_at(self, kind: due.Kind, at: float | None) -> None:
        if at is None or kind not in self._jobs:
            return
        self._look_at = min(self._look_at, at - 2 * TICK)
        if (wait := at - self._store.now()) < 2 * TICK:
            asyncio.get_running_loop().call_later(max(0, wait + 0.005), self._jobs[kind].trigger)


async def let_flags_fall(store: Store, rooms: Rooms) -> None:
    skipped: set[str] = set()

    async def let_fall(room_id: str) -> None:
        with suppress(NotFound, Damaged):
            if (await rooms.change(room_id, unchanged)).result:
                return
        skipped.add(room_id)

    while late := await store.read(queries.out_of_time, store.now(), skipped, FLAGS_AT_ONCE):
        await asyncio.gather(*map(let_fall, late))
