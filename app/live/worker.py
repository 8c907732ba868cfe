"""The entry points of a worker process. The server imports this module, so it must not import Numba."""

import multiprocessing
import os
import signal
import sys
import threading
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NamedTuple

from app.memory import give_memory_back
from pylos.rules.family import game_of
from pylos.rules.game import Position, Setup
from pylos.rules.history import History

CANNOT_SOLVE = 3


class SentGame(NamedTuple):
    """A game in the form in which it goes to a worker."""

    setup: Setup
    start: Position
    moves: tuple[str, ...]

    @classmethod
    def of(cls, history: History) -> "SentGame":
        return cls(history.game.setup, history.positions[0], history.moves)

    def replayed(self) -> History:
        return History.of(game_of(*self.setup), self.moves, self.start)


def start(niceness: int = 4) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if hasattr(os, "nice"):
        os.nice(niceness)  # the web server gets the CPU first
    threading.Thread(target=_end_with_the_server, daemon=True).start()


def start_judging() -> None:
    """A worker that can't load the search dies here, and so is not asked again at once."""
    start()
    give_memory_back()
    import_module("pylos.computer.judge")


def compile_for(game: str) -> None:
    start()
    import_module("pylos.computer.judge").compile_for(game)


def judge(question: str, tables: Path, game: SentGame, *arguments: object) -> object:
    return getattr(import_module("pylos.computer.judge"), question)(tables, game.replayed(), *arguments)


def solve(size: int, tables: Path, reports: "Connection[str, object]") -> None:
    """Solve the classic rules, and send each line of progress. After a failure the last one says why."""
    start(niceness=19)
    # A service manager signals every process. If this one ended first, that would count as a failure.
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    solver = import_module("pylos.computer.solver.solve")
    try:
        solver.solve(game_of(size=size), tables, reports.send)
    except (solver.CannotSolve, MemoryError, OSError) as error:
        reports.send(str(error) or "it ran out of memory.")
        sys.exit(CANNOT_SOLVE)


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)
