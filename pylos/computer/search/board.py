"""A Pylos position of any size as one mutable record, with counters that make a move cheap to try."""

from functools import lru_cache
from typing import Any, cast

import numba
import numpy as np

from pylos.computer.compiled import compiled_for
from pylos.rules.game import Position
from pylos.rules.pylos import Pylos
from pylos.rules.pyramid import cells_in

Board = Any
"""A record of type `BOARD`. Numba passes one as a bare pointer, where arrays would be reference-counted."""

NONE = 255
"""Stands for no cell or no pattern. Every array has a spare entry here, so lists can be padded with it."""
EMPTY = 2
MAX_DEPTH, MAX_MOVES, HISTORY_PLIES = 64, 4096, 16
INPUTS, HIDDEN, NARROW = 150, 256, 32
SCORES_KEPT = 1 << 16

BOARD = np.dtype(
    [
        ("cells", "i8"),
        ("width", "i8"),  # how many spheres to consider lifting
        ("must_take", "?"),
        ("sideways", "?"),
        ("level", "u1", 256),
        ("under", "u1", (256, 4)),
        ("over", "u1", (256, 4)),
        ("patterns", "u1", (256, 6)),  # the squares and lines through a cell
        ("length", "u1", 256),
        ("pattern_scores", "i2", (256, 9)),  # by the number of spheres, if all are of one colour
        ("keys", "i8", (2, 256)),
        ("seat", "u1", 256),
        ("unsupported", "i2", 256),  # how many of the spheres under a cell are missing
        ("load", "i2", 256),  # how many spheres rest on a cell
        ("held", "u1", (2, 256)),  # each seat's spheres in each pattern
        ("reserve", "i8", 2),
        ("pattern_totals", "i8", 2),
        ("key", "i8"),
        ("nodes_left", "i8"),
        ("path", "i8", HISTORY_PLIES + MAX_DEPTH + 1),
        ("cutoffs", "i8", (2, 256)),  # how often a move to each cell has caused a beta cutoff
        ("free", "u1", (3, 256)),
        ("counts_only", "?"),  # count reserves only, and search every move to the full depth
        ("is_self_centred", "?"),  # score only what the last turn did for the player who made it
        ("has_network", "?"),
        ("layer_1", "f4", (INPUTS, HIDDEN)),
        ("bias_1", "f4", HIDDEN),
        ("layer_2", "f4", (HIDDEN, NARROW)),
        ("bias_2", "f4", NARROW),
        ("layer_3", "f4", (NARROW, 1)),
        ("bias_3", "f4", (1,)),
        ("inputs", "i8", (2, 32)),  # for each seat to move, the inputs that `hidden` was last summed from
        ("hidden", "f4", (2, HIDDEN)),
        ("scored", "i8", SCORES_KEPT),  # a key's high bits, and the network's score in the low 16
        ("firing", "u1", HIDDEN),
        ("narrow", "f4", NARROW),
        ("moves", "i8", (MAX_DEPTH, MAX_MOVES)),
    ],
    align=True,
)
_KEYS: list[list[int]] = np.random.default_rng(0).integers(1 << 62, size=(2, 256)).tolist()
BOARD_TYPE = cast(Any, numba).from_dtype(BOARD)
compiled_with_board = compiled_for(BOARD_TYPE)


@compiled_with_board
def _shift(board: Board, cell: int, seat: int, change: int) -> None:
    board.reserve[seat] -= change
    board.key ^= board.keys[seat, cell]
    for corner in range(4):
        board.load[board.under[cell, corner]] += change
        board.unsupported[board.over[cell, corner]] -= change
    for index in range(6):
        pattern = board.patterns[cell, index]
        if pattern == NONE:
            break
        before, theirs = board.held[seat, pattern], board.held[1 - seat, pattern]
        after = board.held[seat, pattern] = before + change
        if not theirs:
            board.pattern_totals[seat] += (
                board.pattern_scores[pattern, after] - board.pattern_scores[pattern, before]
            )
        elif not before or not after:
            board.pattern_totals[1 - seat] -= change * board.pattern_scores[pattern, theirs]


@compiled_with_board
def put(board: Board, cell: int, seat: int) -> None:
    _shift(board, cell, seat, 1)
    board.seat[cell] = seat


@compiled_with_board
def take(board: Board, cell: int, seat: int) -> None:
    _shift(board, cell, seat, -1)
    board.seat[cell] = EMPTY


def new_board(game: Pylos, position: Position) -> Board:
    board = _empty_board(game).copy()[0]
    for cell, seat in position.board().items():
        put(board, cell, seat)
    return board


@lru_cache(maxsize=4)
def _empty_board(game: Pylos) -> Any:
    """Returns an empty board in an array of length one, since a NumPy record can't be copied alone."""
    boards = np.zeros(1, BOARD).view(np.recarray)
    pyramid, board = game.pyramid, boards[0]
    board.cells, board.must_take, board.sideways = (
        len(pyramid.coordinates),
        game.rules.must_take,
        game.setup.sideways,
    )
    # A large board has thousands of ways to take back, so only the least useful spheres are tried.
    board.width = NONE if game.has_few_moves else 4
    board.keys[:] = _KEYS
    board.under[:] = board.over[:] = board.patterns[:] = NONE
    board.seat[:], board.reserve[:] = EMPTY, game.start.reserves
    numbers: dict[int, int] = {}
    for cell, at in enumerate(pyramid.coordinates):
        under, over = list(cells_in(pyramid.under[cell])), list(cells_in(pyramid.over[cell]))
        patterns = [numbers.setdefault(pattern, len(numbers)) for pattern in game.patterns[cell]]
        board.level[cell], board.unsupported[cell] = at.level, len(under)
        board.under[cell, : len(under)], board.over[cell, : len(over)] = under, over
        board.patterns[cell, : len(patterns)] = patterns
    for pattern, number in numbers.items():
        length = board.length[number] = pattern.bit_count()
        board.pattern_scores[number, 1 : length + 1] = [*[1] * 4, 3, 10, 32, 24][-length:]
    return boards


def key_of(position: Position) -> int:
    """Returns the position's Zobrist hash, as the search computes it."""
    key = 0
    for keys, spheres in zip(_KEYS, position.spheres, strict=True):
        for cell in cells_in(spheres):
            key ^= keys[cell]
    return ~key if position.turn else key
