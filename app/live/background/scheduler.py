"""Starting work that is due by itself: flags, the computer's moves, rounds and notifications.

Each due time is stored, so it survives a restart. Events only make a job start more exactly.
"""

import asyncio
from collections.abc import Awaitable, Callable

from app.live.tasks import Job, Tasks
from app.store import due
from app.store.events import NotificationQueued, RoomChanged, TournamentChanged
from app.store.store import Store

TICK = 1.0
LOOK_AHEAD = 2 * TICK


class Scheduler:
    def __init__(self, store: Store, tasks: Tasks) -> None:
        self._store, self._tasks = store, tasks
        self._jobs: dict[due.Kind, Job] = {}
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
        await self._store.time.record_uptime()
        for kind, at in set(await self._store.read(due.before, self._store.now() + LOOK_AHEAD)):
            self._run_at(kind, at)

    def _run_at(self, kind: due.Kind, at: float | None) -> None:
        if at is not None and kind in self._jobs and (wait := at - self._store.now()) < LOOK_AHEAD:
            asyncio.get_running_loop().call_later(max(0, wait + 0.005), self._jobs[kind].trigger)
