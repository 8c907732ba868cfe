"""Compiling the computer's search when the server first starts, before anybody waits for it."""

import asyncio
import multiprocessing
from collections.abc import Callable

from app.live import worker
from pylos.computer.code_cache import mark_of
from pylos.text import Text

GETTING_READY = Text("The computer is getting ready after the installation. This happens only once.")


class Compiler:
    def __init__(self, on_change: Callable[[], None]) -> None:
        missing = (
            game for game in ("pylos", "stratosphere") if (mark := mark_of(game)) and not mark.exists()
        )
        self._pending, self._on_change = {game: asyncio.Event() for game in missing}, on_change

    def is_busy_with(self, game: str) -> bool:
        return game in self._pending

    async def wait_for(self, game: str) -> None:
        if done := self._pending.get(game):
            await done.wait()

    async def run(self) -> None:
        """Each game gets a process that then ends, since compiling takes more memory than searching."""
        for game in list(self._pending):
            process = multiprocessing.get_context("spawn").Process(
                target=worker.compile_for, args=[game], daemon=True
            )
            try:
                process.start()
                while process.is_alive():  # noqa: ASYNC110 (a process can't be awaited on every system)
                    await asyncio.sleep(0.1)
            finally:
                if process.is_alive():
                    process.kill()
                self._pending.pop(game).set()
                self._on_change()
