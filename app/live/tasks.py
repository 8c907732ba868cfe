"""Running work that no request waits for."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable, Coroutine, Hashable
from contextvars import Context
from typing import Any

from app.logs import warn_now_and_then
from app.refusals import Damaged, NotFound, Unavailable
from pylos.refusals import Refusal

log = logging.getLogger("pylos.tasks")

RETRY_AFTER = 1.0


def aligned(seconds: float) -> float:
    """Shorten a wait so that it ends on a whole second. Waking costs more than most timers' own work."""
    return seconds - (time.monotonic() + 0.1) % 1 + 0.1 if seconds >= 1 else seconds


class Job:
    """Work that runs when it is triggered, and at least once in `every` seconds. Runs are `rest` apart."""

    def __init__(
        self, work: Callable[[], Awaitable[None]], every: float | None = None, rest: float = 0
    ) -> None:
        self._work, self._every, self._rest = work, every, rest
        self._due = asyncio.Event()

    def trigger(self) -> None:
        self._due.set()

    async def run_forever(self) -> None:
        while True:
            timer = self._every and asyncio.get_running_loop().call_later(aligned(self._every), self.trigger)
            try:
                await self._due.wait()
            finally:
                if timer:
                    timer.cancel()
            self._due.clear()
            try:
                await self._work()
            except Unavailable:
                self.trigger()
                await asyncio.sleep(RETRY_AFTER)
            except Exception as error:
                _log_failure(error)
            if self._rest:
                await asyncio.sleep(self._rest)


class Tasks:
    def __init__(self) -> None:
        self._running: dict[Hashable, asyncio.Task[object]] = {}

    def start(self, work: Coroutine[Any, Any, object], key: Hashable = None) -> asyncio.Task[object]:
        """Run the work at no client's cost. It is dropped if other work with the same key is running."""
        key = key or object()
        if (task := self._running.get(key)) and not task.done():
            work.close()
            return task
        task = self._running[key] = asyncio.create_task(work, context=Context())
        task.add_done_callback(lambda _: self._finished(key, task))
        return task

    def is_running(self, key: Hashable) -> bool:
        return key in self._running

    def repeat(self, work: Callable[[], Awaitable[None]], every: float | None = None, rest: float = 0) -> Job:
        """Start a job, whose first run is at once."""
        job = Job(work, every, rest)
        job.trigger()
        self.start(job.run_forever())
        return job

    async def stop(self) -> None:
        for task in self._running.values():
            task.cancel()
        await asyncio.gather(*self._running.values(), return_exceptions=True)

    def _finished(self, key: Hashable, task: asyncio.Task[object]) -> None:
        if self._running.get(key) is task:
            del self._running[key]
        if not task.cancelled() and (error := task.exception()):
            _log_failure(error)


def _log_failure(error: BaseException) -> None:
    # The room has been deleted, or the store has already logged its trouble.
    if isinstance(error, NotFound | Unavailable | Damaged):
        return
    if isinstance(error, Refusal):
        warn_now_and_then(log, f"a background task was refused: {error.code}")
    else:
        log.error("a background task failed", exc_info=error)
