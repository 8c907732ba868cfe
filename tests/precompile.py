"""Fills Numba's cache once, before the tests' workers start."""

import gc
import random
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from pylos.computer.levels import LEVELS
from pylos.rules.family import game_of
from pylos.rules.history import History


def compile_the_search():
    from pylos.computer import judge

    judge.think(History.of(game_of()), LEVELS[1], random.Random())


def compile_the_solver():
    from pylos.computer.solver.solve import solve

    with TemporaryDirectory() as folder:
        solve(game_of(size=3), Path(folder), lambda _progress: None)


def compile_the_playouts():
    from pylos.computer.search import playouts

    playouts.choose(History.of(game_of("stratosphere")), LEVELS[1], random.Random())


if __name__ == "__main__":
    jobs = compile_the_search, compile_the_solver, compile_the_playouts
    with ProcessPoolExecutor(len(jobs), initializer=gc.disable) as pool:
        for job in [pool.submit(job) for job in jobs]:
            job.result()
