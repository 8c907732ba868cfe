"""The jobs that a worker process runs: choosing a move, and evaluating a position, a game or a move."""

import math
import random
from functools import cache
from pathlib import Path

from app.computer import estimates, exact
from app.computer.evaluations import Comparison, Evaluation
from app.computer.levels import FULL_STRENGTH, LEVELS, PERFECT, ChosenMove, Level
from app.computer.search import playouts
from app.computer.search.counting import clear_variation, contrasting_variations
from app.computer.search.deepening import Search
from app.computer.tables import SolvedTables
from app.rules.family import game_of
from app.rules.game import Setup
from app.rules.history import History

# A review's first pass gets this many full searches for the whole game, and at most this for a position.
GAME_BUDGET, POSITION_BUDGET = 4.0, 0.15

_solved = cache(SolvedTables)


def choose_move(tables: Path, setup: Setup, moves: tuple[str, ...], level: int, seconds: float) -> str:
    history, rng = History.of(game_of(*setup), moves), random.Random()
    if level == PERFECT and (values := exact.values_of(history, exact.lookup_for(_solved(tables), setup))):
        best = next(iter(values.values()))
        return rng.choice([move for move, value in values.items() if value == best])
    return think(history, LEVELS[min(level, FULL_STRENGTH)], rng, seconds).move


def estimate(
    _tables: Path, setup: Setup, moves: tuple[str, ...], budget: float, every_move: bool
) -> Evaluation:
    history = History.of(game_of(*setup), moves)
    if every_move:
        return estimates.evaluate_every_move(history, budget)
    return estimates.evaluate_position(history, budget)[0]


def scan_game(
    tables: Path, setup: Setup, moves: tuple[str, ...], plies: range
) -> list[tuple[Evaluation, Comparison | None]]:
    """Quickly evaluates the positions at `plies`, and compares each played move with the best one."""
    history, lookup = History.of(game_of(*setup), moves), exact.lookup_for(_solved(tables), setup)
    budget = min(POSITION_BUDGET, GAME_BUDGET / (history.ply + 1))
    return [_evaluate_ply(history, ply, lookup, budget) for ply in plies]


def examine_move(tables: Path, setup: Setup, moves: tuple[str, ...]) -> Comparison | None:
    """Compares the last move with the best one, by the search that gives hints, and adds variations."""
    history, lookup = History.of(game_of(*setup), moves), exact.lookup_for(_solved(tables), setup)
    _, compared = _evaluate_ply(history, history.ply - 1, lookup, 1)
    if not compared or compared.score_lost <= 0:
        return None
    before, both = history.until(history.ply - 1), (moves[-1], compared.better)
    variation, better_variation = (
        contrasting_variations(before, *both, lookup) if history.game.duel else [(move,) for move in both]
    )
    return compared._replace(variation=variation, better_variation=better_variation)


def variation_after(tables: Path, setup: Setup, moves: tuple[str, ...], plies: int) -> tuple[str, ...]:
    """Returns the last of `moves`, followed by a variation that shows its consequences."""
    before, lookup = History.of(game_of(*setup), moves[:-1]), exact.lookup_for(_solved(tables), setup)
    return clear_variation(before, moves[-1], plies, lookup)


def think(history: History, level: Level, rng: random.Random, seconds: float = math.inf) -> ChosenMove:
    if history.game.duel:
        return Search(history, level).choose(rng, seconds)
    return playouts.choose(history, level, rng)


def _evaluate_ply(
    history: History, ply: int, lookup: exact.Lookup, budget: float
) -> tuple[Evaluation, Comparison | None]:
    before, played = history.until(ply), history.moves[ply] if ply < history.ply else None
    if not (evaluation := exact.evaluate_position(before, lookup)):
        return estimates.evaluate_position(before, budget, played)
    best, move_values = evaluation.best, evaluation.moves
    compared = Comparison(best, move_values[best], move_values[played]) if best and played else None
    return evaluation._replace(moves={}), compared if compared and compared.score_lost > 0 else None
