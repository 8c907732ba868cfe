"""Evaluates positions by search. Budgets count nodes and playouts, not time, so results are repeatable."""

import random

from pylos.computer.evaluations import Comparison, Estimate, Evaluation, best_first
from pylos.computer.levels import FULL_STRENGTH, LEVELS, Level
from pylos.computer.search import playouts
from pylos.computer.search.deepening import Search, estimate_of
from pylos.rules.history import History

NODES, PLAYOUTS = 500_000, 80_000
"""The budget of a full search. It takes about two thirds of a second on a slow core."""
VARIATION_PLIES = 8
# A node costs about this many times as much on sizes 7 and 8.
_LARGE_BOARD_COST = 2


def evaluate_position(history: History, budget: float) -> Evaluation:
    """Uses `budget` of a full search."""
    level = _level(history, budget)
    if not history.game.duel:
        best, chances = playouts.choose(history, level, random.Random(0))
        return Evaluation((best,), chances)
    search = Search(history, level)
    best, chances = search.choose(random.Random(0))
    return Evaluation(search.variation_after(best, VARIATION_PLIES), chances)


def compare_by_playouts(history: History, played: str, budget: float) -> tuple[Evaluation, Comparison | None]:
    evaluation = evaluate_position(history, budget)
    if not (best := evaluation.best) or best == played:
        return evaluation, None
    values = _by_playouts(history, [best, played], _level(history, budget))
    return evaluation, Comparison(best, values[best], values[played])


def evaluate_every_move(history: History, budget: float) -> Evaluation:
    level, moves = _level(history, budget), history.game.legal_moves(history.position)
    if not history.game.duel:
        move_values = _by_playouts(history, moves, level)
        best = next(iter(move_values))
        return Evaluation((best,), _chances_after(history.play(best), level.playouts // 4), None, move_values)
    search = Search(history, level)
    move_values = _by_search(search, moves, level.nodes)
    best, (chance, _) = next(iter(move_values.items()))
    chances = (1 - chance, chance) if history.position.turn else (chance, 1 - chance)
    return Evaluation(search.variation_after(best, VARIATION_PLIES), chances, None, move_values)


def nodes_for(history: History, budget: float) -> int:
    return int(NODES * budget / (1 if history.game.has_few_moves else _LARGE_BOARD_COST))


def _level(history: History, budget: float) -> Level:
    playouts = max(20, int(PLAYOUTS * budget))
    return LEVELS[FULL_STRENGTH]._replace(nodes=nodes_for(history, budget), playouts=playouts, error=0)


def _by_search(search: Search, moves: list[str], nodes: int) -> dict[str, Estimate]:
    *_, scores = search.score_moves(moves, nodes)
    return best_first({move: estimate_of(score) for move, score in scores.items()})


def _by_playouts(history: History, moves: list[str], level: Level) -> dict[str, Estimate]:
    each, seat = max(20, level.playouts // 2 // len(moves)), history.position.turn
    chances = {move: _chances_after(history.play(move), each)[seat] for move in moves}
    return best_first({move: Estimate(chance, round(1000 * chance)) for move, chance in chances.items()})


def _chances_after(history: History, count: int) -> tuple[float, ...]:
    if outcome := history.outcome:
        return tuple(float(seat == outcome.winner) for seat in range(history.game.seats))
    return playouts.choose(history, Level(0, 0, 0, count), random.Random(0)).chances
