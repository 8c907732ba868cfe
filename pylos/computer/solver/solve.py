"""Runs the solver one ply at a time until nothing changes, and saves checkpoints on the way."""

import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import psutil

from pylos.computer.limits import free_memory, usable_cores
from pylos.computer.solver import plies, sweep
from pylos.computer.solver.graph import Numbers, ShapeGraph, Words, graph_of
from pylos.computer.solver.shapes import WORD
from pylos.computer.solver.table_file import (
    BLOCK,
    DRAW,
    DamagedTable,
    SolveProgress,
    TableFile,
    table_path,
    write_table,
)
from pylos.rules.pylos import Pylos

CHECKPOINT_EVERY = 60
_BIT_ARRAYS = 6
# A table takes under 0.2 bytes a position, and the old checkpoint stays until the new one is written.
_DISK_PER_POSITION = 0.4
_MEMORY_PER_POSITION = _BIT_ARRAYS / 8 + plies.WAITING_PER_POSITION + _DISK_PER_POSITION / 2


class CannotSolve(Exception):
    pass


def solve(
    game: Pylos, folder: Path, report: Callable[[str], None], should_stop: Callable[[], bool] = bool
) -> bool:
    """Solves the game, and returns whether it finished. After a stop, the next call resumes from there."""
    path = table_path(folder, game.setup)
    partial = path.with_suffix(".partial")
    if _readable(path, game, report):
        report(f"{path} is already complete.")
        return True
    folder.mkdir(parents=True, exist_ok=True)
    graph = graph_of(game)
    check_resources(int(graph.starts[-1]) * WORD, folder, report)
    with ThreadPoolExecutor(usable_cores()) as pool:
        solver = Solver(game, graph, pool)
        if checkpoint := _readable(partial, game, report):
            solver.resume(checkpoint)
            del checkpoint
            report(f"Resuming at ply {solver.ply}.")
        started = saved = time.monotonic()
        while newly := solver.sweep():
            outcome = "won" if (solver.ply - 1) % 2 else "lost"
            seconds = time.monotonic() - started
            report(f"ply {solver.ply - 1:3}: {newly:13,} more positions {outcome}, after {seconds:.0f} s")
            stopping = should_stop()
            if stopping or time.monotonic() - saved > CHECKPOINT_EVERY:
                solver.save(partial, complete=False)
                saved = time.monotonic()
            if stopping:
                return False
        solver.save(path, complete=True)
    partial.unlink(missing_ok=True)
    report(f"Wrote {path}, {path.stat().st_size:,} bytes.")
    return True


def check_resources(positions: int, folder: Path, report: Callable[[str], None]) -> None:
    needs = (
        ("memory", positions * _MEMORY_PER_POSITION, _free_memory()),
        (f"disk in {folder}", positions * _DISK_PER_POSITION, shutil.disk_usage(folder).free),
    )
    for what, needed, free in needs:
        message = f"{needed / 1e9:.1f} GB of {what}, and {free / 1e9:.1f} GB is free"
        if needed > free:
            raise CannotSolve(f"solving needs {message}.")
        report(f"This needs up to {message}.")


def _free_memory() -> int:
    free = [free_memory()]
    if hasattr(psutil, "RLIMIT_AS") and (address_space := psutil.Process().rlimit(psutil.RLIMIT_AS)[0]) > 0:
        free.append(max(0, address_space - psutil.Process().memory_info().vms))
    return min(free)


def _readable(path: Path, game: Pylos, report: Callable[[str], None]) -> TableFile | None:
    try:
        return TableFile(path, game.setup)
    except FileNotFoundError:
        return None
    except DamagedTable as damage:
        report(f"{damage}. Solving afresh.")
        return None


class Solver:
    def __init__(self, game: Pylos, graph: ShapeGraph, pool: ThreadPoolExecutor) -> None:
        self._game, self._graph, self._pool = game, graph, pool
        self._shares = np.array_split(graph.chunks, min(len(graph.chunks), 128 * usable_cores()))
        words = int(graph.starts[-1])
        self._lost, self._won, *self._steps = (np.zeros(words, np.uint32) for _ in range(_BIT_ARRAYS))
        self._stripes = plies.stripes_of(words)
        self.ply = 0

    def sweep(self) -> int:
        """Decides the positions that end in exactly `ply` plies, and returns how many there are."""
        if self.ply == DRAW:
            raise CannotSolve("a game lasts longer than a table's byte can count.")
        ended, one_more, taking, above_1 = self._steps
        rules, winning = self._game.rules, self.ply % 2
        # A position is won if some turn leaves the opponent lost, and lost if all leave them won.
        self._in_parallel(sweep.end_turns, *((self._lost, 0) if winning else (self._won, sweep.ALL)), ended)
        if rules.squares:
            self._in_parallel(sweep.take_backs, ended, True, ended, one_more)
            self._in_parallel(sweep.take_backs, ended, not rules.must_take, one_more, taking)
        above_2 = one_more  # reuses an array that is no longer needed
        self._in_parallel(sweep.landings, ended, taking, above_1, above_2)
        decided = self._won if winning else self._lost
        steps = ended, taking, above_1, above_2
        newly = sum(self._pool.map(lambda chunks: self._decide(chunks, steps, decided), self._shares))
        self.ply += 1
        return newly

    def save(self, path: Path, complete: bool) -> None:
        blocks = [block for blocks in self._pool.map(plies.Stripe.blocks, self._stripes) for block in blocks]
        write_table(
            path, self._game.setup, SolveProgress(self.ply, complete), self._graph.shapes.tolist(), blocks
        )

    def resume(self, checkpoint: TableFile) -> None:
        def resume_one(stripe: plies.Stripe) -> None:
            starts = range(stripe.first * WORD, (stripe.first + stripe.words) * WORD, BLOCK)
            stripe.resume([checkpoint.packed(at // BLOCK) for at in starts], self.ply, self._lost, self._won)

        self.ply = checkpoint.progress.plies
        list(self._pool.map(resume_one, self._stripes))

    def _decide(self, chunks: Numbers, steps: tuple[Words, Words, Words, Words], decided: Words) -> int:
        fresh = np.zeros(chunks[:, 2].sum(), np.uint32)
        newly = sweep.decide(self._graph, chunks, steps, decided, fresh, self.ply)
        shape, first, _ = chunks[0]
        plies.record(self._stripes, self.ply, int(self._graph.starts[shape] + first), fresh)
        return newly

    def _in_parallel(self, sweep_pass: Callable[..., int], *arguments: object) -> int:
        return sum(self._pool.map(lambda chunks: sweep_pass(self._graph, chunks, *arguments), self._shares))
