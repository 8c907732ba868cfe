"""Fits the top level's evaluation to the solved game: `scripts/uv run -m scripts.fit_network RULES`.

It needs that rule set's 4×4 table, 3 GB of memory and about ten minutes. The positions that
benchmarks/strength.py measures are left out, with their mirror images and every position one move on.
"""

import random
import sys
from collections.abc import Iterator
from typing import Any

import numba
import numpy as np
from numpy.typing import NDArray

from benchmarks.strength import measured_positions
from pylos.computer.search import network, outcomes
from pylos.computer.search.alpha_beta import evaluate
from pylos.computer.search.board import EMPTY, HIDDEN, INPUTS, NARROW, Board, new_board, take
from pylos.computer.search.turns import CELLS, list_turns, make, unmake
from pylos.computer.solver.shapes import WORD, shapes_of
from pylos.computer.solver.table_file import BLOCK, DRAW, TableFile, table_path
from pylos.computer.tables import default_folder
from pylos.rules.family import game_of
from pylos.rules.history import History

Array = NDArray[Any]
RULES = sys.argv[1]
GAME = game_of(rules=RULES)
SAMPLED, STEPS, BATCH = 40_000_000, 100_000 if RULES == "classic" else 40_000, 1024
SHAPES = shapes_of(4)
UNDER, OVER = np.array(GAME.pyramid.under), np.array(GAME.pyramid.over)


@numba.njit
def sample_positions(board: Board, found: Array) -> None:
    """Fills `found` with positions like those a search meets: from weak games, plus a few random plies."""
    random.seed(0)
    count, detour = 0, np.zeros(4, np.int64)
    while True:
        for cell in range(board.cells - 1, -1, -1):
            if board.seat[cell] != EMPTY:
                take(board, cell, board.seat[cell])
        seat, care = 0, random.uniform(10, 90)
        while board.seat[board.cells - 1] == EMPTY and list_turns(board, seat, 0):
            for _ in range(3):
                made, mover = 0, seat
                for _ in range(random.randrange(4)):
                    choices = list_turns(board, mover, 1)
                    if choices and board.seat[board.cells - 2] == EMPTY:
                        detour[made] = board.moves[1, random.randrange(choices)] & CELLS
                        make(board, detour[made], mover)
                        made, mover = made + 1, 1 - mover
                found[count] = 0
                for cell in range(board.cells):
                    if board.seat[cell] != EMPTY:
                        found[count] |= 1 << (cell if board.seat[cell] == mover else cell + 32)
                count += 1
                if count == len(found):
                    return
                for step in range(made - 1, -1, -1):
                    mover = 1 - mover
                    unmake(board, detour[step], mover)
            best, chosen = -1e9, 0
            for index in range(list_turns(board, seat, 0)):
                move = board.moves[0, index] & CELLS
                make(board, move, seat)
                score = random.gauss(-evaluate(board, 1 - seat), care)
                unmake(board, move, seat)
                if score > best:
                    best, chosen = score, move
            make(board, chosen, seat)
            seat = 1 - seat


def held_out(moves: tuple[str, ...]) -> list[int]:
    position = History.of(GAME, moves).position
    near = [position, *(GAME.play(position, move).position for move in GAME.legal_moves(position))]
    return [
        SHAPES.transformed(each.spheres[each.turn], symmetry)
        | SHAPES.transformed(each.spheres[1 - each.turn], symmetry) << 32
        for each in near
        for symmetry in range(8)
    ]


@numba.njit
def locate(boards: Array, images: Array, inner: Array, outer: int) -> tuple[Array, Array]:
    """Does what `Shapes.locate` does, for many boards at once."""
    shapes, offsets = np.full(len(boards), 1 << 40), np.zeros(len(boards), np.int64)
    for index, board in enumerate(boards):
        colouring = 0
        for symmetry in images:
            shape = mine = 0
            for cell, image in enumerate(symmetry):
                shape |= ((board | board >> 32) >> cell & 1) << image
                mine |= (board >> cell & 1) << image
            if shape < shapes[index]:
                shapes[index], colouring = shape, mine
        bit = len(inner)
        for slot, cell in enumerate(inner):
            offsets[index] |= (colouring >> cell & 1) << slot
        for cell in range(30):
            if shapes[index] & outer & 1 << cell:
                offsets[index] |= (colouring >> cell & 1) << bit
                bit += 1
    return shapes, offsets


def look_up(boards: Array) -> Array:
    table = TableFile(table_path(default_folder(), GAME.setup), GAME.setup)
    kept, starts = np.array(table.shapes), np.cumsum([0, *(WORD * SHAPES.words_in(s) for s in table.shapes)])
    shapes, offsets = locate(boards, np.array(SHAPES.symmetries), np.array(SHAPES.inner), SHAPES.outer)
    by_shape = np.argsort(kept)
    offsets += starts[by_shape[np.searchsorted(kept[by_shape], shapes)]]
    order, plies = np.argsort(offsets), np.zeros(len(boards), np.uint8)
    for together in np.split(order, np.flatnonzero(np.diff(offsets[order] // BLOCK)) + 1):
        block = np.frombuffer(table.block(int(offsets[together[0]]) // BLOCK), np.uint8)
        plies[together] = block[offsets[together] % BLOCK]
    return plies


@numba.njit
def inputs_of(boards: Array) -> Array:
    """Encodes boards as the network's inputs, numbered as in `network.input_of`."""
    inputs = np.zeros((len(boards), INPUTS), np.float32)
    for index, board in enumerate(boards):
        occupied = (board | board >> 32) & CELLS
        for cell in range(30):
            if occupied >> cell & 1:
                inputs[index, 5 * cell + (1 if board >> cell & 1 else 3) + (occupied & OVER[cell] != 0)] = 1
            elif occupied & UNDER[cell] == UNDER[cell]:
                inputs[index, 5 * cell] = 1
    return inputs


def gradients(weights: list[Array], inputs: Array, wanted: Array) -> tuple[list[Array], float]:
    layers = [inputs]
    for matrix, bias in zip(weights[:4:2], weights[1:4:2], strict=True):
        layers.append(np.maximum(layers[-1] @ matrix + bias, 0))
    chances = 0.5 + 0.5 * np.tanh((layers[-1] @ weights[4] + weights[5]) / 2)
    slope, found = (chances - wanted) / len(inputs), []
    for depth in (2, 1, 0):
        found = [layers[depth].T @ slope, slope.sum(0), *found]
        if depth:
            slope = slope @ weights[2 * depth].T * (layers[depth] > 0)
    return found, float(np.mean((chances > 0.5) == (wanted > 0.5)))


def first_weights(rng: np.random.Generator) -> Iterator[Array]:
    for rows, columns, active in ((INPUTS, HIDDEN, 25), (HIDDEN, NARROW, HIDDEN), (NARROW, 1, NARROW)):
        yield rng.normal(0, active**-0.5, (rows, columns)).astype(np.float32)
        yield np.zeros(columns, np.float32)


def fit(boards: Array, plies: Array, rng: np.random.Generator) -> list[Array]:
    """Trains by Adam on cross-entropy. A distant win is labelled a little less certain than a near one."""
    lead = np.where(plies == DRAW, 0, np.where(plies % 2, 1, -1) * (1 - 0.003 * plies))
    wanted = (0.5 + lead / 2).astype(np.float32)[:, None]
    weights, right = list(first_weights(rng)), []
    means, squares = ([np.zeros_like(array) for array in weights] for _ in range(2))
    for step in range(STEPS):
        batch = rng.integers(len(boards), size=BATCH)
        slopes, share = gradients(weights, inputs_of(boards[batch]), wanted[batch])
        rate = 0.004 * min(1, (step + 1) / 300) * (1 - step / STEPS)
        for array, slope, mean, square in zip(weights, slopes, means, squares, strict=True):
            mean += 0.1 * (slope - mean)
            square += 0.01 * (slope * slope - square) + 1e-20
            array -= rate * mean / (np.sqrt(square) + 1e-8)
            mean[np.abs(mean) < 1e-20] = 0  # denormal floats are slow
        right.append(share)
        if step % 2500 == 2499:
            print(f"step {step + 1}: the winner is right in {np.mean(right[-500:]):.1%}", flush=True)
    return weights


if __name__ == "__main__":
    measured = [board for moves in measured_positions(RULES) for board in held_out(moves)]
    generator, sample = np.random.default_rng(0), np.zeros(SAMPLED, np.int64)
    sample_positions(new_board(GAME, GAME.start), sample)
    sample = sample[~np.isin(sample, measured) & ((sample | sample >> 32) >> GAME.pyramid.apex & 1 == 0)]
    values = look_up(sample)
    # The search finds near wins by itself, and the book of outcomes knows the emptier boards.
    is_in_book = np.bitwise_count(sample) <= outcomes.MOST_SPHERES[RULES]
    chosen = generator.random(len(sample)) < np.minimum(1, 0.1 + values / 20) * np.where(is_in_book, 0.1, 1)
    print(f"fitting to {chosen.sum():,} positions", flush=True)
    names = ("layer_1", "bias_1", "layer_2", "bias_2", "layer_3", "bias_3")
    fitted = fit(sample[chosen], values[chosen], generator)
    np.savez_compressed(
        network.path_of(RULES), **{n: w.astype(np.float16) for n, w in zip(names, fitted, strict=True)}
    )
