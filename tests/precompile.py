"""Fills Numba's cache on two cores, once, before the tests' workers start."""

from concurrent.futures import ProcessPoolExecutor
from importlib import import_module
from pathlib import Path
from tempfile import TemporaryDirectory


def compile_the_search():
    import_module("app.computer.judge")


def compile_the_solver():
    from app.computer.solver.solve import solve
    from app.rules.family import game_of

    with TemporaryDirectory() as folder:
        solve(game_of(size=3), Path(folder), lambda _progress: None)


if __name__ == "__main__":
    with ProcessPoolExecutor(2) as pool:
        for job in [pool.submit(compile_the_search), pool.submit(compile_the_solver)]:
            job.result()
