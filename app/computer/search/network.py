"""A small neural network that scores 4×4 positions. scripts/fit_network.py fits it to the solved game."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from app.computer.search.board import EMPTY, HIDDEN, NARROW, Board, compiled_with_board
from app.rules.game import Setup

WEIGHTS = Path(__file__).with_name("network.npz")
# These two differ only in whether a take-back may be declined, and declining hardly ever helps.
SETUPS = (Setup("pylos", 4, "classic", False), Setup("pylos", 4, "official", False))
POINTS_PER_LOGIT = 180


@cache
def _weights() -> dict[str, NDArray[np.float32]]:
    with np.load(WEIGHTS) as arrays:
        return {name: arrays[name].astype(np.float32) for name in arrays}


def install(board: Board) -> None:
    for name, weights in _weights().items():
        board[name] = weights
    board.has_network = True


@compiled_with_board
def input_of(board: Board, cell: int, seat: int) -> int:
    """Returns the cell's active input, or -1. Its five are: open, and each side's free or covered."""
    if board.seat[cell] == EMPTY:
        return -1 if board.unsupported[cell] else 5 * cell
    return 5 * cell + (1 if board.seat[cell] == seat else 3) + int(board.load[cell] > 0)


@compiled_with_board
def network_score(board: Board, seat: int) -> int:
    for unit in range(HIDDEN):
        board.hidden[unit] = board.bias_1[unit]
    for cell in range(board.cells):
        row = input_of(board, cell, seat)
        if row >= 0:
            for unit in range(HIDDEN):
                board.hidden[unit] += board.layer_1[row, unit]
    # Most units are zero. Listing the others first avoids a branch that the CPU can't predict.
    firing = 0
    for unit in range(HIDDEN):
        board.firing[firing & 255] = unit
        firing += board.hidden[unit] > 0
    for unit in range(NARROW):
        board.narrow[unit] = board.bias_2[unit]
    for index in range(firing):
        source = board.firing[index]
        strength = board.hidden[source]
        for unit in range(NARROW):
            board.narrow[unit] += strength * board.layer_2[source, unit]
    logit = board.bias_3[0]
    for unit in range(NARROW):
        logit += max(board.narrow[unit], 0) * board.layer_3[unit, 0]
    return int(POINTS_PER_LOGIT * max(-20, min(20, logit)))
