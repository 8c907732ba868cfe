"""Alpha-beta with a transposition table. Scores are for the seat to move, in hundredths of a sphere."""

from typing import Any, cast

import numba
import numpy as np
from numpy.typing import NDArray

from pylos.computer.compiled import compiled_for
from pylos.computer.search.board import (
    BOARD_TYPE,
    EMPTY,
    HISTORY_PLIES,
    MAX_DEPTH,
    Board,
    compiled_with_board,
)
from pylos.computer.search.network import network_score
from pylos.computer.search.turns import CELLS, can_raise, completes, list_turns, make, unmake

WIN = 30_000
DECIDED = WIN - 2 * MAX_DEPTH
EXACT, AT_LEAST, AT_MOST = 0, 1, 2

Transpositions = NDArray[np.int64]
"""The transposition table. Each row holds a key, then the packed move, score, depth and kind of bound."""
compiled_with_table = compiled_for(BOARD_TYPE, cast(Any, numba).int64[:, ::1])


@compiled_with_board
def evaluate(board: Board, seat: int) -> int:
    if board.counts_only:
        return int(100 * (board.reserve[seat] - board.reserve[1 - seat]) - 50)
    if board.is_self_centred:
        return int(100 * (board.reserve[seat] - board.reserve[1 - seat]) - board.pattern_totals[1 - seat])
    if board.has_network:
        return network_score(board, seat)
    # With equal reserves, whoever is to move runs out first.
    score: int = (
        100 * (board.reserve[seat] - board.reserve[1 - seat])
        - 50
        + board.pattern_totals[seat]
        - board.pattern_totals[1 - seat]
    )
    mine, theirs = 0, 0
    for cell in range(board.cells):
        if board.seat[cell] == EMPTY and not board.unsupported[cell]:
            mine += completes(board, cell, seat, 1)
            theirs += completes(board, cell, 1 - seat, 1)
    if mine:
        score += 170
    elif can_raise(board, seat):
        score += 70
    return score - (120 if theirs > 1 or (theirs and mine) else 0)


@compiled_with_board
def _pick_next(board: Board, ply: int, index: int, count: int) -> int:
    best = index
    for other in range(index + 1, count):
        if board.moves[ply, other] > board.moves[ply, best]:
            best = other
    move: int = board.moves[ply, best]
    board.moves[ply, best] = board.moves[ply, index]
    return move & CELLS


@compiled_with_table
def search(
    board: Board, transpositions: Transpositions, seat: int, depth: int, ply: int, alpha: int, beta: int
) -> int:
    """Returns the position's score, which is meaningless if `board.nodes_left` is negative afterwards."""
    board.nodes_left -= 1
    key = ~board.key if seat else board.key
    board.path[HISTORY_PLIES + ply] = key
    for earlier in range(HISTORY_PLIES + ply - 2, -1, -2):
        if board.path[earlier] == key:
            return 0
    if board.seat[board.cells - 1] != EMPTY or (not board.reserve[seat] and not can_raise(board, seat)):
        return ply - WIN
    if depth <= 0 or ply >= MAX_DEPTH - 1:
        return evaluate(board, seat)

    row, first_try = key & (len(transpositions) - 1), -1
    if transpositions[row, 0] == key:
        entry = transpositions[row, 1]
        first_try, stored, kind = entry & CELLS, entry >> 42, entry >> 40 & 3
        # A win is stored as its distance from this position, which may be reached at another ply.
        stored -= ply * (int(stored > DECIDED) - int(stored < -DECIDED))
        # A counting search must not see deeper than it was asked to.
        is_deep_enough = entry >> 32 & 255 == depth if board.counts_only else entry >> 32 & 255 >= depth
        if is_deep_enough and (kind == EXACT or (stored >= beta if kind == AT_LEAST else stored <= alpha)):
            return int(stored)

    count = list_turns(board, seat, ply)
    for index in range(count):
        if board.moves[ply, index] & CELLS == first_try:
            board.moves[ply, index] |= 1 << 60
    best, best_move, kind = -WIN, 0, AT_MOST
    for index in range(count):
        move = _pick_next(board, ply, index, count)
        make(board, move, seat)
        score = alpha + 1
        if index:
            # Later moves get a null window, and from the fifth on they are first tried less deeply.
            less = 2 if index >= 4 and depth >= 5 and not board.counts_only else 0
            score = -search(board, transpositions, 1 - seat, depth - 1 - less, ply + 1, -alpha - 1, -alpha)
            if less and score > alpha:
                score = -search(board, transpositions, 1 - seat, depth - 1, ply + 1, -alpha - 1, -alpha)
        if not index or alpha < score < beta:
            score = -search(board, transpositions, 1 - seat, depth - 1, ply + 1, -beta, -alpha)
        unmake(board, move, seat)
        if board.nodes_left < 0:
            return 0
        if score > best:
            best, best_move = score, move
        if score >= beta:
            board.cutoffs[seat, move >> 8 & 255] += depth * depth
            kind = AT_LEAST
            break
        if score > alpha:
            alpha, kind = score, EXACT
    kept = best + ply * (int(best > DECIDED) - int(best < -DECIDED))
    transpositions[row, 0], transpositions[row, 1] = key, kept << 42 | kind << 40 | depth << 32 | best_move
    return best


@compiled_with_table
def try_turn(
    board: Board, transpositions: Transpositions, move: int, seat: int, depth: int, alpha: int
) -> int:
    """Returns the score of a turn, or at most `alpha` if the turn is no better than that."""
    make(board, move, seat)
    score = (
        -search(board, transpositions, 1 - seat, depth - 1, 1, -alpha - 1, -alpha) if alpha > -WIN else WIN
    )
    if score > alpha:
        score = -search(board, transpositions, 1 - seat, depth - 1, 1, -WIN, -alpha)
    unmake(board, move, seat)
    return score
