"""The jobs that a worker process runs: choosing a move, and evaluating a position, a game or a move."""

import math
import random
from contextlib import suppress
from pathlib import Path

from pylos.computer import estimates, exact
from pylos.computer.code_cache import mark_of
from pylos.computer.comparisons import look_at
from pylos.computer.evaluations import Comparison, Evaluation, Look
from pylos.computer.levels import LADDER, MASTER, PERFECT, ChosenMove, Level, Opponent
from pylos.computer.search import playouts
from pylos.computer.search.counting import clear_variation, contrasting_variations
from pylos.computer.search.deepening import Search
from pylos.computer.tables import solved_in
from pylos.rules.family import game_of
from pylos.rules.history import History


def choose_move(
    tables: Path, history: History, opponent: Opponent, seconds: float, seed: int | None = None
) -> str:
    rng = random.Random(seed)
    if opponent.level == PERFECT and (values := exact.values_of(history, _lookup(tables, history))):
        best = next(iter(values.values()))
        return rng.choice([move for move, value in values.items() if value == best])
    return think(history, LADDER.get(opponent, MASTER), rng, seconds).move


def evaluate(tables: Path, history: History, share: float = 1) -> Evaluation:
    return exact.evaluate_position(history, _lookup(tables, history)) or estimates.estimate(history, share)


def look_at_moves(tables: Path, history: History, shares: dict[int, float]) -> dict[int, Look]:
    """Looks at the move after each of these plies, with that share of a full search."""
    looks = {}
    for ply, share in shares.items():
        evaluation = evaluate(tables, before := history.until(ply), share)
        looks[ply] = look_at(before, history.moves[ply], evaluation, share == 1 or bool(evaluation.value))
    return looks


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
        return Search(history, level, uses_network=rng.random() < level.insight).choose(rng, seconds)
    return playouts.choose(history, level, rng)


def compile_for(game: str) -> None:
    """Plays a move of the game, which fills the cache of compiled code, and marks it as filled."""
    think(History.of(game_of(game)), LADDER[Opponent(2)], random.Random())
    if mark := mark_of(game):
        with suppress(OSError):
            mark.touch()


def _lookup(tables: Path, history: History) -> exact.Lookup:
    return exact.lookup_for(solved_in(tables), history.game.setup)
