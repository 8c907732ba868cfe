"""The pool of processes in which the computer searches. It starts when it is first needed."""

import asyncio
import logging
import math
import multiprocessing
import time
from collections import Counter
from collections.abc import AsyncIterator
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any, cast

from app.computer import worker
from app.computer.evaluations import Evaluation
from app.computer.exact import Lookup, lookup_for
from app.computer.levels import LEVELS, PERFECT
from app.computer.tables import SOLVABLE, SolvedTables
from app.fairness import FairSemaphore, current_client
from app.refusals import Unavailable
from app.rules.game import Setup
from app.rules.history import History
from app.study.mistakes import Review, moves_to_examine, review_of
from app.text import Text

log = logging.getLogger("pylos.computer")

QUESTIONS_A_WORKER = 8
"""One address may have this many estimates waiting for each worker, and as many reviews."""
MAX_QUESTIONS = 500
REVIEW_PARTS = 4
# One address's searches are served in this order.
TIMED_GAME, GAME, ANALYSIS = range(3)


class Workers:
    def __init__(self, count: int, tables: Path) -> None:
        self._count, self._tables, self._solved = count, tables, SolvedTables(tables)
        self._pool: ProcessPoolExecutor | None = None
        self._free = FairSemaphore(count)
        self._questions: Counter[tuple[str, str]] = Counter()
        # Checking a table takes a second, which must not use up the threads that read the database.
        self._checker = ThreadPoolExecutor(1, "tables")

    async def is_solved(self, setup: Setup) -> bool:
        return await asyncio.wrap_future(self._checker.submit(self._solved.table, setup)) is not None

    async def levels_for(self, setup: Setup) -> list[int]:
        return [*LEVELS, PERFECT] if await self.is_solved(setup) else list(LEVELS)

    async def solved(self) -> list[Setup]:
        checking = self._checker.submit(lambda: [setup for setup in SOLVABLE if self._solved.table(setup)])
        return await asyncio.wrap_future(checking)

    async def check_tables(self) -> None:
        for setup in await self.solved():
            log.info("size %d, %s, is solved", setup.size, setup.rules)

    async def choose_move(
        self,
        history: History,
        level: int,
        seconds: float,
        hurry: bool = False,
        if_idle: bool = False,
        origin: int | None = None,
    ) -> tuple[str, float]:
        """Return the move and its thinking time, which leaves out the wait for a worker."""
        async with self._free.acquire(TIMED_GAME if hurry else GAME, if_idle, origin):
            started = time.monotonic()
            move = cast(str, await self._ask("choose_move", history, level, seconds))
            return move, min(seconds, time.monotonic() - started)

    async def known(self, setup: Setup) -> Lookup:
        """Return the exact values that are known. Only one thread at a time may use them."""
        return await asyncio.wrap_future(self._checker.submit(lookup_for, self._solved, setup))

    async def estimate(self, history: History, share: float, every_move: bool) -> Evaluation:
        async with self._counted("estimate"), self._free.acquire(ANALYSIS):
            return cast(Evaluation, await self._ask("estimate", history, share, every_move))

    async def follow(self, history: History, plies: int) -> tuple[str, ...]:
        async with self._counted("estimate"), self._free.acquire(ANALYSIS):
            return cast(tuple[str, ...], await self._ask("variation_after", history, plies))

    async def review(self, history: History, winner: int | None) -> Review:
        """Search in parts of about a second, so that other searches can pass between them."""
        began, each = time.monotonic(), math.ceil((history.ply + 1) / REVIEW_PARTS)

        async def part(question: str, history: History, *more: object) -> Any:
            # The oldest review goes first, or an address's reviews would all end late together.
            async with self._free.acquire(ANALYSIS + began):
                return await self._ask(question, history, *more)

        async with self._counted("review"):
            plies = range(history.ply + 1)
            scans = [part("scan_game", history, plies[start : start + each]) for start in plies[::each]]
            looks = [look for looks in await asyncio.gather(*scans) for look in looks]
            doubted = moves_to_examine(history, looks)
            closer = await asyncio.gather(*(part("examine_move", history.until(ply + 1)) for ply in doubted))
        return review_of(history, looks, dict(zip(doubted, closer, strict=True)), winner)

    async def close(self) -> None:
        if self._pool:
            for process in multiprocessing.active_children():
                process.kill()
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)
            self._pool = None

    @asynccontextmanager
    async def _counted(self, kind: str) -> AsyncIterator[None]:
        key, share = (current_client.get().address, kind), QUESTIONS_A_WORKER * self._count
        if self._questions[key] >= share or self._questions.total() >= MAX_QUESTIONS:
            raise _busy()
        self._questions[key] += 1
        try:
            yield
        finally:
            self._questions -= Counter([key])

    async def _ask(self, question: str, history: History, *more: Any) -> object:
        for _ in range(2):
            spawn = multiprocessing.get_context("spawn")
            pool = self._pool = self._pool or ProcessPoolExecutor(self._count, spawn, worker.start)
            try:
                arguments = self._tables, history.game.setup, history.moves, *more
                return await asyncio.wrap_future(pool.submit(worker.judge, question, *arguments))
            except BrokenProcessPool:
                if self._pool is pool:
                    log.warning("a worker died, so the pool is replaced")
                    pool.shutdown(wait=False)
                    self._pool = None
        raise _busy()


def _busy() -> Unavailable:
    return Unavailable(
        "computer_busy", Text("The computer has too much to think about. Try again in a moment.")
    )
