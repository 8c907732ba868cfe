"""The jobs that a worker process runs: choosing a move, and evaluating a position, a game or a move."""

import math
import random
from collections.abc import Sequence
from pathlib import Path

from pylos.computer import estimates, exact
from pylos.computer.comparisons import look_back
from pylos.computer.evaluations import Comparison, Evaluation, Look
from pylos.computer.levels import FULL_STRENGTH, LEVELS, PERFECT, ChosenMove, Level
from pylos.computer.search import playouts
from pylos.computer.search.counting import clear_variation, contrasting_variations
from pylos.computer.search.deepening import Search
from pylos.computer.tables import solved_in
from pylos.rules.history import History

# In full searches: a review's first pass over a whole game and at most over one move, and a second look.
GAME_BUDGET, MOVE_BUDGET, SECOND_LOOK = 1.2, 0.024, 0.1
# Playouts share nothing from one move to the next, and need more to tell two moves apart.
PLAYOUT_FACTOR = 3


def choose_move(tables: Path, history: History, level: int, seconds: float, seed: int | None = None) -> str:
    rng = random.Random(seed)
    if level == PERFECT and (values := exact.values_of(history, _lookup(tables, history))):
        best = next(iter(values.values()))
        return rng.choice([move for move, value in values.items() if value == best])
    return think(history, LEVELS[min(level, FULL_STRENGTH)], rng, seconds).move


def estimate(_tables: Path, history: History, budget: float, every_move: bool) -> Evaluation:
    return (estimates.evaluate_every_move if every_move else estimates.evaluate_position)(history, budget)


def scan_game(tables: Path, history: History, plies: Sequence[int]) -> list[Look]:
    budget = min(MOVE_BUDGET, GAME_BUDGET / max(1, history.ply))
    return look_back(history, plies, _lookup(tables, history), _scaled(history, budget))


def look_again(tables: Path, history: History, plies: Sequence[int]) -> dict[int, Look]:
    lookup, budget = _lookup(tables, history), _scaled(history, SECOND_LOOK)
    return {ply: look_back(history, [ply], lookup, budget)[0] for ply in plies}


def add_variations(tables: Path, history: History, moves: dict[int, Comparison]) -> dict[int, Comparison]:
    """Plays out what follows each of these moves of a game, and what follows the better one."""
    lookup, explained = _lookup(tables, history), {}
    for ply, compared in moves.items():
        own, better = contrasting_variations(history.until(ply), history.moves[ply], compared.better, lookup)
        explained[ply] = compared._replace(variation=own, better_variation=better)
    return explained


def variation_after(tables: Path, history: History, plies: int) -> tuple[str, ...]:
    """Returns the last move, followed by a variation that shows its consequences."""
    return clear_variation(history.until(history.ply - 1), history.moves[-1], plies, _lookup(tables, history))


def think(history: History, level: Level, rng: random.Random, seconds: float = math.inf) -> ChosenMove:
    if history.game.duel:
        return Search(history, level).choose(rng, seconds)
    return playouts.choose(history, level, rng)


def _lookup(tables: Path, history: History) -> exact.Lookup:
    return exact.lookup_for(solved_in(tables), history.game.setup)


def _scaled(history: History, budget: float) -> float:
    return budget * (1 if history.game.duel else PLAYOUT_FACTOR)
