"""One thread that commits all waiting writes together, so that they share one flush to disk."""

import asyncio
import queue
import threading
import time
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine

from app.rooms.room import Room
from app.store.database import is_a_deadlock, is_an_outage
from app.store.notices import Notice, told
from app.store.rows import Write
from app.store.writes import store

MAX_BATCH = 256
# A commit that takes longer than this has kept players waiting.
STALL = 0.3
T = TypeVar("T")


class Job(NamedTuple):
    done: asyncio.Future[Any]
    writes: Sequence[Write] = ()
    work: Callable[[Connection], object] | None = None


class Writer:
    def __init__(self, engine: Engine, hear: Callable[[str, list[Any]], None]) -> None:
        self._engine, self._hear = engine, hear
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._stalls: deque[tuple[float, float]] = deque(maxlen=100)
        self._busy_since: float | None = None
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def commit(self, writes: Sequence[Write]) -> asyncio.Future[dict[str, Room]]:
        """Done once all of `writes` are on disk, with the rooms that were amended. If it fails, none is."""
        return self._enqueue(Job(self._loop.create_future(), writes))

    def run(self, work: Callable[[Connection], T]) -> asyncio.Future[T]:
        """Any other write comes through here too, so that two never compete for SQLite's one lock."""
        return self._enqueue(Job(self._loop.create_future(), work=work))

    def stalls(self, after: float) -> list[tuple[float, float]]:
        """When each began and ended by the wall clock, the present one included."""
        since, now = self._busy_since, time.time()
        ended = [stall for stall in tuple(self._stalls) if stall[1] > after] if self._stalls else []
        return [*ended, (since, now)] if since and now - since > STALL else ended

    async def close(self) -> None:
        self._jobs.put(None)
        # A write that is still stuck was never acknowledged, and must not hold up the exit.
        await asyncio.to_thread(self._thread.join, 0.2)

    def _enqueue(self, job: Job) -> asyncio.Future[Any]:
        self._jobs.put(job)
        return job.done

    def _run(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while len(waiting) < MAX_BATCH and not self._jobs.empty():
                waiting.append(self._jobs.get())
            if batch := [job for job in waiting if job and not job.done.cancelled()]:
                self._busy_since = started = time.time()
                self._commit(batch)
                if (ended := time.time()) - started > STALL:
                    self._stalls.append((started, ended))
                self._busy_since = None
            if None in waiting:
                return

    def _commit(self, batch: list[Job], is_a_retry: bool = False) -> None:
        try:
            with self._engine.begin() as connection:
                told(connection).clear()
                amended = store(connection, [write for job in batch for write in job.writes])
                results = [job.work(connection) if job.work else amended for job in batch]
                notices = told(connection).copy()
        except Exception as error:
            if len(batch) > 1 and not is_an_outage(error):
                # Halving finds the write at fault and lets the others through.
                self._commit(batch[: len(batch) // 2])
                self._commit(batch[len(batch) // 2 :])
                return
            if is_a_deadlock(error) and not is_a_retry:
                self._commit(batch, is_a_retry=True)
                return
            results, notices = [error] * len(batch), []
        with suppress(RuntimeError):  # the loop has closed
            self._loop.call_soon_threadsafe(self._report, batch, results, notices)

    def _report(self, batch: list[Job], results: list[object], notices: list[Notice]) -> None:
        for job, result in zip(batch, results, strict=True):
            if isinstance(result, Exception):
                if not job.done.cancelled():
                    job.done.set_exception(result)
            elif job.done.cancelled():  # it was stored, but whoever would have published it gave up waiting
                notices.append(("changed", [(room.id, room.version) for _, room in job.writes]))
            else:
                job.done.set_result(result)
        for notice in notices:
            self._hear(*notice)
