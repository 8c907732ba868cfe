"""One thread that commits all waiting writes together, so that they share one flush to disk."""

import asyncio
import queue
import threading
from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import Engine
from sqlalchemy.exc import OperationalError

from app.store.writes import Write, store

MAX_BATCH = 256


class Job(NamedTuple):
    writes: Sequence[Write]
    done: asyncio.Future[None]


class Writer:
    def __init__(self, engine: Engine) -> None:
        self._engine = engine
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, writes: Sequence[Write]) -> asyncio.Future[None]:
        """Done once all of `writes` are on disk. If it fails, none of them is."""
        job = Job(writes, self._loop.create_future())
        self._jobs.put(job)
        return job.done

    async def close(self) -> None:
        self._jobs.put(None)
        await asyncio.to_thread(self._thread.join)

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while len(waiting) < MAX_BATCH and not self._jobs.empty():
                waiting.append(self._jobs.get())
            if batch := [job for job in waiting if job]:
                self._commit(batch)
            if len(batch) < len(waiting):
                return

    def _commit(self, batch: list[Job]) -> None:
        failure = None
        try:
            with self._engine.begin() as connection:
                store(connection, [write for job in batch for write in job.writes])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, OperationalError):
                # Halving finds the write at fault and lets the others through.
                self._commit(batch[: len(batch) // 2])
                self._commit(batch[len(batch) // 2 :])
                return
            failure = error
        self._loop.call_soon_threadsafe(_report, batch, failure)


def _report(batch: list[Job], failure: Exception | None) -> None:
    for job in batch:
        if job.done.cancelled():
            continue
        if failure:
            job.done.set_exception(failure)
        else:
            job.done.set_result(None)
