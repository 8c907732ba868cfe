"""A small neural network that scores 4×4 positions. scripts/fit_network.py fits it to the solved game."""

from functools import cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from pylos.computer.search.board import EMPTY, HIDDEN, NARROW, SCORES_KEPT, Board, compiled_with_board
from pylos.rules.game import Setup
from pylos.rules.pylos import RULE_SETS

# `official` differs from `classic` only in whether a take-back may be declined, which hardly ever helps.
FITTED_TO = {
    Setup("pylos", 4, rules, False): "classic" if rules == "official" else rules for rules in RULE_SETS
}
"""The rule set whose network and book of outcomes each game uses."""
POINTS_PER_LOGIT = 180


def path_of(rules: str) -> Path:
    return Path(__file__).with_name(f"network-{rules}.npz")


@cache
def _weights(rules: str) -> dict[str, NDArray[np.float32]]:
    """The weights are rounded so that sums of them are exact, and don't drift as inputs come and go."""
    with np.load(path_of(rules)) as arrays:
        return {name: np.round(arrays[name].astype(np.float32) * 2**14) / 2**14 for name in arrays}


def install(board: Board, rules: str) -> None:
    for name, weights in _weights(rules).items():
        board[name] = weights
    board.has_network = True
    board["inputs"], board["hidden"] = -1, _weights(rules)["bias_1"]


@compiled_with_board
def input_of(board: Board, cell: int, seat: int) -> int:
    """Returns the cell's active input, or -1. Its five are: open, and each side's free or covered."""
    if board.seat[cell] == EMPTY:
        return -1 if board.unsupported[cell] else 5 * cell
    return 5 * cell + (1 if board.seat[cell] == seat else 3) + int(board.load[cell] > 0)


@compiled_with_board
def _update_hidden(board: Board, seat: int) -> None:
    """Changes the first layer's sums by the few cells that differ from the last position scored."""
    for cell in range(board.cells):
        old, new = board.inputs[seat, cell], input_of(board, cell, seat)
        if old == new:
            continue
        board.inputs[seat, cell] = new
        if old >= 0:
            for unit in range(HIDDEN):
                board.hidden[seat, unit] -= board.layer_1[old, unit]
        if new >= 0:
            for unit in range(HIDDEN):
                board.hidden[seat, unit] += board.layer_1[new, unit]


@compiled_with_board
def _computed_score(board: Board, seat: int) -> int:
    _update_hidden(board, seat)
    # Most units are zero. Listing the others first avoids a branch that the CPU can't predict.
    firing = 0
    for unit in range(HIDDEN):
        board.firing[firing & 255] = unit
        firing += board.hidden[seat, unit] > 0
    for unit in range(NARROW):
        board.narrow[unit] = board.bias_2[unit]
    # Four units at a time are several times as fast as one. Those past the last count for nothing.
    for index in range(0, firing, 4):
        a, b, c, d = (
            board.firing[index],
            board.firing[index + 1],
            board.firing[index + 2],
            board.firing[index + 3],
        )
        of_a, of_b = board.hidden[seat, a], board.hidden[seat, b] * np.float32(index + 1 < firing)
        of_c = board.hidden[seat, c] * np.float32(index + 2 < firing)
        of_d = board.hidden[seat, d] * np.float32(index + 3 < firing)
        weights = board.layer_2
        for unit in range(NARROW):
            board.narrow[unit] += (
                of_a * weights[a, unit]
                + of_b * weights[b, unit]
                + of_c * weights[c, unit]
                + of_d * weights[d, unit]
            )
    logit = board.bias_3[0]
    for unit in range(NARROW):
        logit += max(board.narrow[unit], 0) * board.layer_3[unit, 0]
    return int(POINTS_PER_LOGIT * max(-20, min(20, logit)))


@compiled_with_board
def network_score(board: Board, seat: int) -> int:
    """Many orders of moves lead to one position, so scores are kept."""
    key = ~board.key if seat else board.key
    slot = key & (SCORES_KEPT - 1)
    if board.scored[slot] >> 16 != key >> 16 or not board.scored[slot]:
        board.scored[slot] = key >> 16 << 16 | (_computed_score(board, seat) + 0x8000)
    return int((board.scored[slot] & 0xFFFF) - 0x8000)
