"""Work that nobody is waiting for."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from app.logs import warn_now_and_then
from app.refusals import Damaged, NotFound, Refusal, Unavailable

log = logging.getLogger("pylos.chores")


class Tasks:
    def __init__(self) -> None:
        self._running: set[asyncio.Task[None]] = set()

    def start(self, chore: Coroutine[Any, Any, None]) -> None:
        task = asyncio.create_task(chore)
        self._running.add(task)
        task.add_done_callback(self._ended)

    def repeat(self, chore: Callable[[], Awaitable[None]], seconds: float) -> None:
        async def again_and_again() -> None:
            while True:
                try:
                    await chore()
                except Exception as error:
                    _note(error)
                await asyncio.sleep(seconds)

        self.start(again_and_again())

    async def stop(self) -> None:
        for task in self._running:
            task.cancel()
        await asyncio.gather(*self._running, return_exceptions=True)

    def _ended(self, task: asyncio.Task[None]) -> None:
        self._running.discard(task)
        if not task.cancelled() and (error := task.exception()):
            _note(error)


def _note(error: BaseException) -> None:
    # The room has gone, or the store has already logged its trouble.
    if isinstance(error, NotFound | Unavailable | Damaged):
        return
    if isinstance(error, Refusal):
        warn_now_and_then(log, f"a chore was refused: {error.code}")
    else:
        log.error("a chore failed", exc_info=error)
