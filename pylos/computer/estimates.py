"""Gives every move of a position a value, by search.

Budgets count nodes and playouts, not time. So the board, a hint and a review all get the same values.
"""

import random

from pylos.computer.evaluations import Estimate, Evaluation, best_first
from pylos.computer.levels import MASTER, Level
from pylos.computer.search import playouts
from pylos.computer.search.alpha_beta import DECIDED
from pylos.computer.search.deepening import Search, estimate_of
from pylos.rules.history import History

NODES, PLAYOUTS = 240_000, 40_000
FOR_EVERY_MOVE = 0.04
"""Once this share of the nodes is spent, only the moves that are still in doubt are searched deeper."""
SETTLED = 500
"""The network is seldom wrong about who wins, with a score beyond this."""
CONTENDERS = 8
VARIATION_PLIES = 8
# A node costs about this many times as much on sizes 7 and 8.
_LARGE_BOARD_COST = 2


def estimate(history: History, share: float = 1) -> Evaluation:
    """Only a `share` of 1 gives values that may be shown. Less is for finding the moves worth a look."""
    moves = history.game.legal_moves(history.position)
    if not history.game.duel:
        return _by_playouts(history, moves, int(PLAYOUTS * share))
    nodes = int(NODES * share / (1 if history.game.has_few_moves else _LARGE_BOARD_COST))
    search = Search(history, MASTER._replace(nodes=nodes, error=0), uses_network=True)
    scores = _by_search(search, moves, nodes)
    move_values = best_first({move: estimate_of(score) for move, score in scores.items()})
    best, value = next(iter(move_values.items()))
    chances = value.by_seat(history.position.turn)
    return Evaluation(search.variation_after(best, VARIATION_PLIES), chances, None, move_values)


def _by_search(search: Search, moves: list[str], nodes: int) -> dict[str, int]:
    scores, deepest, left = dict[str, int](), dict[str, int](), nodes
    for depth in range(1, MASTER.depth + 1):
        found, spent = search.score_at(moves, depth, left)
        deepest = {move: search.corrected(move, score) for move, score in found.items()} or deepest
        scores, left = scores | deepest, left - spent
        moves = [move for move, score in scores.items() if abs(score) <= DECIDED]
        if nodes - left > FOR_EVERY_MOVE * nodes:
            moves = _in_doubt(search, {move: scores[move] for move in moves})
        if not moves or left < spent:
            break
    if search.fitted_to:
        return scores
    # Counted spheres swing from one depth to the next, so a move that was dropped must not come out on top.
    limit = max(deepest.values()) - 1
    return {
        move: score if move in deepest or abs(score) > DECIDED or limit < -DECIDED else min(score, limit)
        for move, score in scores.items()
    }


def _in_doubt(search: Search, scores: dict[str, int]) -> list[str]:
    if search.fitted_to:
        return [
            move for move, score in scores.items() if abs(score) < SETTLED and move not in search.outcomes
        ]
    return sorted(scores, key=lambda move: -scores[move])[:CONTENDERS]


def _by_playouts(history: History, moves: list[str], count: int) -> Evaluation:
    seat = history.position.turn
    after = {move: _chances_after(history.play(move), max(20, count // len(moves))) for move in moves}
    values = best_first(
        {move: Estimate(each[seat], round(1000 * each[seat])) for move, each in after.items()}
    )
    best = next(iter(values))
    return Evaluation((best,), after[best], None, values)


def _chances_after(history: History, count: int) -> tuple[float, ...]:
    if outcome := history.outcome:
        return tuple(float(seat == outcome.winner) for seat in range(history.game.seats))
    return playouts.choose(history, Level(0, 0, 0, count), random.Random(0)).chances
