"""Evaluations and reviews. None is stored, so a table that arrives later makes the next one exact."""

import asyncio
from collections.abc import Callable, Coroutine
from functools import partial
from typing import Any, Generic, TypeVar
from weakref import WeakValueDictionary

from cachetools import LRUCache

from app.fairness import run_in_thread
from app.live.worker import SentGame
from app.live.workers import Workers
from app.refusals import Conflict
from app.rooms.room import Room
from pylos.computer import exact
from pylos.computer.evaluations import Evaluation
from pylos.judging.reviewing import Reviewing
from pylos.rules.history import MAX_PLIES, History
from pylos.text import Text

T = TypeVar("T")

CACHED_PLIES = 50_000


class SharedResults(Generic[T]):
    """A cache of tasks. Each runs once for all who ask, and goes on when they stop waiting."""

    def __init__(self) -> None:
        self._cache: LRUCache[object, tuple[asyncio.Task[T], int]] = LRUCache(
            CACHED_PLIES, lambda entry: entry[1]
        )

    def ready(self, key: object) -> T | None:
        task = self._cache[key][0] if key in self._cache else None
        return task.result() if task and task.done() and not task.exception() else None

    async def get(
        self, key: object, weight: int, work: Callable[[], Coroutine[Any, Any, T]], wait: float | None
    ) -> T | None:
        if key not in self._cache:
            self._cache[key] = asyncio.create_task(work()), weight
            self._cache[key][0].add_done_callback(partial(self._forget_a_failure, key))
        task = self._cache[key][0]
        await asyncio.wait([task], timeout=wait)
        return task.result() if task.done() else None

    async def close(self) -> None:
        tasks = [task for task, _ in self._cache.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _forget_a_failure(self, key: object, task: asyncio.Task[T]) -> None:
        if task.cancelled() or task.exception():
            self._cache.pop(key, None)


class Analyst:
    def __init__(self, workers: Workers) -> None:
        self._workers = workers
        self._estimates, self._reviews = SharedResults[Evaluation](), SharedResults[Reviewing]()
        self._running: WeakValueDictionary[object, Reviewing] = WeakValueDictionary()
        self._lines = SharedResults[tuple[str, ...]]()

    async def close(self) -> None:
        await asyncio.gather(self._estimates.close(), self._reviews.close(), self._lines.close())

    async def look_up(self, history: History, plies: int) -> Evaluation | None:
        """Return the exact evaluation if one is known, without searching."""
        known = await self._workers.known(history.game.setup)
        return await run_in_thread(partial(exact.evaluate_position, history, known, plies))

    async def in_full(self, history: History, plies: int = MAX_PLIES) -> Evaluation:
        evaluation = await self.look_up(history, plies) or await self.estimate(history, None, lambda: None)
        assert evaluation
        return evaluation

    def estimated(self, history: History) -> Evaluation | None:
        return self._estimates.ready(SentGame.of(history))

    async def estimate(
        self, history: History, wait: float | None, on_start: Callable[[], None]
    ) -> Evaluation | None:
        """Estimate every move, or return `None` after `wait` seconds. `on_start` may refuse a new search."""

        def search() -> Coroutine[Any, Any, Evaluation]:
            on_start()
            return self._workers.estimate(history)

        weight = history.ply // 10 + (20 if history.game.has_few_moves else 1000)
        return await self._estimates.get(SentGame.of(history), weight, search, wait)

    async def line_after(self, before: History, move: str, plies: int) -> tuple[str, ...]:
        after = before.play(move)
        follow = partial(self._workers.follow, after, plies)
        return await self._lines.get((SentGame.of(after), plies), after.ply // 10 + 10, follow, None) or (
            move,
        )

    async def review(self, room: Room, wait: float | None) -> Reviewing:
        """Return the review as far as it has come after at most `wait` seconds."""
        if not room.result:
            raise Conflict("not_finished", Text("A game can be reviewed once it is over."))
        key = room.id, room.result.winner, await self._workers.is_solved(room.game.setup)
        first = 0 if room.terms.imported else room.start_ply
        reviewing = self._running.setdefault(key, Reviewing(room.history, room.result.winner, first))

        async def work() -> Reviewing:
            await self._workers.review(room.history, reviewing)
            return reviewing

        return await self._reviews.get(key, 5 * room.ply + 10, work, wait) or reviewing
