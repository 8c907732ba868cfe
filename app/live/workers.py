"""The pool of processes in which the computer searches. It runs only while it is needed."""

import asyncio
import itertools
import logging
import math
import multiprocessing
import time
from collections import Counter
from collections.abc import AsyncIterator, Callable
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

from app.fairness import FairSemaphore, current_client
from app.live import worker
from app.live.compiling import GETTING_READY, Compiler
from app.refusals import Unavailable
from pylos.computer.evaluations import Evaluation
from pylos.computer.exact import Lookup, lookup_for
from pylos.computer.levels import LADDER, OPPONENTS, Opponent
from pylos.computer.tables import SHIPPED, SOLVABLE, SolvedTables
from pylos.judging.moments import Review
from pylos.judging.reviewing import Reviewing
from pylos.rules.game import Setup
from pylos.rules.history import History
from pylos.text import Text

log = logging.getLogger("pylos.computer")

QUESTIONS_AN_ADDRESS = 64
"""One address may have this many estimates waiting, and as many reviews, which is enough for two classes."""
MAX_QUESTIONS = 500
LONGEST_PAUSE, FORGOTTEN_AFTER = 60.0, 300.0
# One address's searches are served in this order.
TIMED_GAME, GAME, ANALYSIS, REVIEW = range(4)
DOWN = Text("The computer has stopped working, and is being started again. If this goes on, tell the host.")


class Workers:
    def __init__(self, count: int, tables: Path, on_trouble: Callable[[], None]) -> None:
        """`on_trouble` is called when `why_it_waits` may have changed."""
        self._count, self._tables, self._solved = count, tables, SolvedTables(tables, SHIPPED)
        self._pool: ProcessPoolExecutor | None = None
        self.is_down, self.deaths, self._on_trouble = False, 0, on_trouble
        self._died_at = self._start_at = -math.inf
        self._free, self.compiler = FairSemaphore(count), Compiler(on_trouble)
        self._searches, self._used_at = 0, 0.0
        self._questions: Counter[tuple[str, str]] = Counter()
        self._reviews = itertools.count()
        # Checking a table takes a second, which must not use up the threads that read the database.
        self._checker = ThreadPoolExecutor(1, "tables")

    @property
    def is_running(self) -> bool:
        return self._pool is not None

    def why_it_waits(self, setup: Setup) -> Text | None:
        return DOWN if self.is_down else GETTING_READY if self.compiler.is_busy_with(setup.game) else None

    def end_if_idle_for(self, seconds: float) -> None:
        if self._pool and not self._searches and time.monotonic() - self._used_at > seconds:
            self._pool.shutdown(wait=False)
            self._pool = None

    async def is_solved(self, setup: Setup) -> bool:
        return await asyncio.wrap_future(self._checker.submit(self._solved.table, setup)) is not None

    async def opponents_for(self, setup: Setup) -> tuple[Opponent, ...]:
        return OPPONENTS if await self.is_solved(setup) else tuple(LADDER)

    async def solved(self) -> list[Setup]:
        checking = self._checker.submit(lambda: [setup for setup in SOLVABLE if self._solved.table(setup)])
        return await asyncio.wrap_future(checking)

    async def check_tables(self) -> None:
        for setup in await self.solved():
            if setup.size > 3:
                log.info("size %d, %s, is solved", setup.size, setup.rules)

    async def choose_move(
        self,
        history: History,
        opponent: Opponent,
        seconds: float,
        hurry: bool = False,
        if_idle: bool = False,
        origin: int | None = None,
    ) -> tuple[str, float]:
        """Return the move and its thinking time, which leaves out the wait for a worker."""
        await self.compiler.wait_for(history.game.setup.game)  # Other games need the worker meanwhile.
        async with self._free.acquire(TIMED_GAME if hurry else GAME, if_idle, origin):
            started = time.monotonic()
            move = cast(str, await self._ask("choose_move", history, opponent, seconds))
            return move, min(seconds, time.monotonic() - started)

    async def known(self, setup: Setup) -> Lookup:
        """Return the exact values that are known. Only one thread at a time may use them."""
        return await asyncio.wrap_future(self._checker.submit(lookup_for, self._solved, setup))

    async def estimate(self, history: History) -> Evaluation:
        async with self._counted("estimate"), self._free.acquire(ANALYSIS):
            return cast(Evaluation, await self._ask("evaluate", history))

    async def follow(self, history: History, plies: int) -> tuple[str, ...]:
        async with self._counted("estimate"), self._free.acquire(ANALYSIS):
            return cast(tuple[str, ...], await self._ask("variation_after", history, plies))

    async def review(self, history: History, reviewing: Reviewing) -> Review:
        """The oldest review comes first."""
        order = next(self._reviews) / 2**32

        async def ask(question: str, argument: object) -> object:
            async with self._free.acquire(REVIEW + order):
                return await self._ask(question, history, argument)

        async with self._counted("review"):
            return await reviewing.run(ask)

    async def close(self) -> None:
        if self._pool:
            for process in multiprocessing.active_children():
                process.kill()
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)
            self._pool = None

    @asynccontextmanager
    async def _counted(self, kind: str) -> AsyncIterator[None]:
        key = current_client.get().address, kind
        if self._questions[key] >= QUESTIONS_AN_ADDRESS or self._questions.total() >= MAX_QUESTIONS:
            raise _busy()
        self._questions[key] += 1
        try:
            yield
        finally:
            self._questions -= Counter([key])

    async def _ask(self, question: str, history: History, *more: Any) -> object:
        await self.compiler.wait_for(history.game.setup.game)
        while (pause := self._start_at - time.monotonic()) <= 1:
            if pause > 0:
                await asyncio.sleep(pause)
            spawn = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(self._count, spawn, worker.start_judging)
            self._searches += 1
            try:
                job = pool.submit(worker.judge, question, self._tables, worker.SentGame.of(history), *more)
                answer = await asyncio.wrap_future(job)
            except BrokenProcessPool:
                if self._pool is pool:
                    pool.shutdown(wait=False)
                    self._pool = None
                    self._note_a_death()
            else:
                self._set_down(self.is_down and self._pool is not pool)
                return answer
            finally:
                self._searches, self._used_at = self._searches - 1, time.monotonic()
        raise Unavailable("computer_down", DOWN)

    @property
    def has_died_lately(self) -> bool:
        return self.is_down or time.monotonic() - self._died_at < FORGOTTEN_AFTER

    def _note_a_death(self) -> None:
        """After the first, each pause is twice as long, since starting a worker takes a core for seconds."""
        self.deaths = self.deaths + 1 if self.has_died_lately else 1
        pause = 0 if self.deaths == 1 else min(LONGEST_PAUSE, 2 ** (self.deaths - 2))
        self._died_at = time.monotonic()
        self._start_at = self._died_at + pause
        log.warning(
            "a worker of the computer died, perhaps for lack of memory. The next starts in %d s", pause
        )
        self._set_down(pause > 0)

    def _set_down(self, is_down: bool) -> None:
        if is_down != self.is_down:
            self.is_down = is_down
            self._on_trouble()


def _busy() -> Unavailable:
    return Unavailable(
        "computer_busy", Text("The computer has too much to think about. Try again in a moment.")
    )
