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

from app.rooms.changes import Change
from app.rooms.room import Room
from app.store.database import is_a_deadlock, is_a_lost_connection, is_an_outage
from app.store.events import Dispatcher, Event, notify_others, take_emitted
from app.store.rooms import save

MAX_BATCH = 256
# A commit that takes longer than this has kept players waiting.
STALL = 0.3
T = TypeVar("T")


class Job(NamedTuple):
    done: asyncio.Future[Any]
    changes: Sequence[Change] = ()
    work: Callable[[Connection], object] | None = None
    is_alone: bool = False


class Writer:
    def __init__(self, engine: Engine, dispatcher: Dispatcher) -> None:
        self._engine, self._dispatcher = engine, dispatcher
        self._loop = asyncio.get_running_loop()
        self._jobs: queue.SimpleQueue[Job | None] = queue.SimpleQueue()
        self._stalls: deque[tuple[float, float]] = deque(maxlen=100)
        self._busy_since: float | None = None
        self.has_failed = False
        """Whether the database refused the last write."""
        self._thread = threading.Thread(target=self._run, name="writer", daemon=True)
        self._thread.start()

    def save(self, changes: Sequence[Change]) -> asyncio.Future[dict[str, Room]]:
        """Store all of the changes or none. The changes of a whole batch share their statements."""
        return self._enqueue(Job(self._loop.create_future(), changes))

    def run(self, work: Callable[[Connection], T], is_alone: bool = False) -> asyncio.Future[T]:
        """Every other write comes through here too, so that two never compete for SQLite's one lock.

        Work that `is_alone` shares no transaction, so on SQLite none has begun until it changes a row.
        """
        return self._enqueue(Job(self._loop.create_future(), work=work, is_alone=is_alone))

    def stalls(self, after: float) -> list[tuple[float, float]]:
        """When each slow commit began and ended by the wall clock, the present one included."""
        since, now = self._busy_since, time.time()
        ended = [stall for stall in tuple(self._stalls) if stall[1] > after]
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
                shared = [job for job in batch if not job.is_alone]
                for jobs in filter(None, (shared, *([job] for job in batch if job.is_alone))):
                    self._commit(jobs)
                if (ended := time.time()) - started > STALL:
                    self._stalls.append((started, ended))
                self._busy_since = None
            if None in waiting:
                return

    def _commit(self, batch: list[Job], is_a_retry: bool = False) -> None:
        may_be_stored = False
        try:
            with self._engine.begin() as connection:
                take_emitted(connection)  # A transaction that failed may have left some.
                stored = save(connection, [change for job in batch for change in job.changes])
                results = [job.work(connection) if job.work else stored for job in batch]
                notify_others(connection, events := take_emitted(connection))
                may_be_stored = True
            self.has_failed = False
        except Exception as error:
            self.has_failed = self.has_failed or is_an_outage(error)
            if len(batch) > 1 and not is_an_outage(error):
                # Halving finds the write at fault and lets the others through.
                self._commit(batch[: len(batch) // 2])
                self._commit(batch[len(batch) // 2 :])
                return
            if (is_a_deadlock(error) or is_a_lost_connection(error)) and not (is_a_retry or may_be_stored):
                self._commit(batch, is_a_retry=True)
                return
            results, events = [error] * len(batch), []
        with suppress(RuntimeError):  # The loop has closed.
            self._loop.call_soon_threadsafe(self._report, batch, results, events)

    def _report(self, batch: list[Job], results: list[object], events: list[Event]) -> None:
        for job, result in zip(batch, results, strict=True):
            if job.done.cancelled():
                continue
            if isinstance(result, Exception):
                job.done.set_exception(result)
            else:
                job.done.set_result(result)
        self._dispatcher.deliver(*events)
