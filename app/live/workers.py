"""A bounded pool of processes to think in, started when first needed."""

import asyncio
import logging
import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from pathlib import Path
from typing import Any, cast

from app.computer import worker
from app.computer.tables import SOLVABLE, SolvedTables
from app.computer.verdicts import Verdict
from app.refusals import Unavailable
from app.rules.game import Setup
from app.rules.history import History
from app.text import Text

log = logging.getLogger("pylos.computer")

QUESTIONS_A_WORKER = 8


class Workers:
    def __init__(self, count: int, tables: Path) -> None:
        self._count, self._tables, self._solved = count, tables, SolvedTables(tables)
        self._pool: ProcessPoolExecutor | None = None
        # Games and questions queue apart, so that a flood of either leaves the other its share.
        self._for_games, self._for_questions = asyncio.Semaphore(count), asyncio.Semaphore(max(1, count // 2))
        self._questions = 0

    async def is_solved(self, setup: Setup) -> bool:
        return await asyncio.to_thread(self._solved.table, setup) is not None

    async def solved(self) -> list[Setup]:
        return await asyncio.to_thread(lambda: [setup for setup in SOLVABLE if self._solved.table(setup)])

    async def check_tables(self) -> None:
        for setup in await self.solved():
            log.info("size %d, %s, is solved", setup.size, setup.rules)

    async def choose_move(self, history: History, level: int, seconds: float) -> str:
        async with self._for_games:
            return cast(str, await self._ask("choose_move", history, level, seconds))

    async def analyse(self, history: History) -> Verdict:
        return cast(Verdict, await self._question("analyse", history))

    async def review(self, history: History) -> list[Verdict]:
        return cast(list[Verdict], await self._question("review", history))

    async def close(self) -> None:
        if self._pool:
            for process in multiprocessing.active_children():
                process.kill()
            await asyncio.to_thread(self._pool.shutdown, cancel_futures=True)
            self._pool = None

    async def _question(self, question: str, history: History) -> object:
        if self._questions >= QUESTIONS_A_WORKER * self._count:
            raise _busy()
        self._questions += 1
        try:
            async with self._for_questions:
                return await self._ask(question, history)
        finally:
            self._questions -= 1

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
