"""Generates games that are far longer than real ones."""

import random

from pylos.rules.family import game_of
from pylos.rules.history import History


def long_game(plies: int, size: int = 7, seed: int = 0) -> History:
    """Returns a seeded game of `plies` moves. Both sides take spheres back whenever the board fills up."""
    game, rng = game_of(size=size), random.Random(seed)
    history = History.of(game, ["1a1", "1d4", "1a2", "1d3", "1b1", "1c4"])
    while history.ply < plies:
        moves = game.legal_moves(history.position)
        rng.shuffle(moves)
        crowded = history.position.occupied.bit_count() > 3 * size
        moves.sort(key=lambda move: -move.count("x") if crowded else move.count("x"))
        tries = (history.play(move) for move in moves)
        going_on = (after for after in tries if not after.outcome or after.ply == plies)
        history = next(going_on, None) or history.until(max(6, history.ply - rng.randrange(40)))
        if history.position.occupied.bit_count() > 6 * size:
            history = history.until(max(6, history.ply - rng.randrange(60)))
    return history
