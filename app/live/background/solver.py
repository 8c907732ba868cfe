"""Solving a game at the host's request, in a process of its own."""

import asyncio
import logging
import multiprocessing
from pathlib import Path

from app.live import worker
from app.live.tasks import Tasks
from app.store import solving
from app.store.store import Store

log = logging.getLogger("pylos.solver")

LOOK_EVERY, REPORT_EVERY = 10.0, 1.0


class Solver:
    def __init__(self, store: Store, tasks: Tasks, tables: Path) -> None:
        self._store, self._tables = store, tables
        self._job = tasks.repeat(self._solve_if_wanted, LOOK_EVERY)

    async def start(self, size: int) -> None:
        await self._store.write(solving.request, size)
        self._job.trigger()

    async def stop(self) -> None:
        """Its checkpoint stays, so that it can go on later."""
        await self._store.write(solving.end)

    async def _solve_if_wanted(self) -> None:
        wanted = await self._store.read(solving.read)
        if not wanted or wanted.failure or not await self._store.write(solving.hold, wanted.progress):
            return
        spawn, progress = multiprocessing.get_context("spawn"), wanted.progress
        reports, sender = spawn.Pipe(duplex=False)
        process = spawn.Process(target=worker.solve, args=(wanted.size, self._tables, sender), daemon=True)
        process.start()
        log.info("solving size %d", wanted.size)
        try:
            while True:
                is_alive = process.is_alive()
                while reports.poll():
                    progress = reports.recv()
                if not is_alive:
                    break
                # If the lease can't be renewed, the solver must stop before another process takes over.
                if not await self._store.write(solving.hold, progress):
                    return
                await asyncio.sleep(REPORT_EVERY)
        finally:
            process.kill()
        if process.exitcode == worker.CANNOT_SOLVE:
            await self._store.write(solving.fail, progress)
        elif process.exitcode:
            await self._store.write(solving.fail, "the solver was ended, perhaps for lack of memory.")
        else:
            await self._store.write(solving.end)
