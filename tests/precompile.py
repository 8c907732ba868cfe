"""Fills Numba's cache once, before the tests' workers start."""

import gc
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from tempfile import TemporaryDirectory

from pylos.rules.family import game_of


def compile_the_searches():
    from pylos.computer import judge

    for game in ("pylos", "stratosphere"):
        judge.compile_for(game)


def compile_the_solver():
    from pylos.computer.solver.solve import solve

    with TemporaryDirectory() as folder:
        solve(game_of(size=3), Path(folder), lambda _progress: None)


if __name__ == "__main__":
    jobs = compile_the_searches, compile_the_solver
    with ProcessPoolExecutor(len(jobs), initializer=gc.disable) as pool:
        for job in [pool.submit(job) for job in jobs]:
            job.result()
