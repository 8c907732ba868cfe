"""Monte Carlo tree search for Strat-O-Sphere, since alpha-beta needs a game of two sides.

A state is an array: each seat's spheres on the level in play, those on the level below, the reserves, and
three more numbers. A level is a bit mask with eight bits to a column, so that shifts find the neighbours.
"""

import math
import random

import numpy as np
from numpy.typing import NDArray

from pylos.computer.compiled import compiled
from pylos.computer.levels import ChosenMove, Level
from pylos.rules.history import History
from pylos.rules.pyramid import Coordinates

State = NDArray[np.int64]
BELOW, RESERVE, TURN, LEVEL, DISCARD = 4, 8, 12, 13, 14
FILL, TOMB = 1 << 48, 1 << 49
LEVELS = np.array(
    [sum(1 << 8 * x + y for x in range(width) for y in range(width)) for width in range(6, -1, -1)]
)
NODE = np.dtype(
    [("move", "i8"), ("untried", "i8"), ("child", "i4"), ("sibling", "i4"), ("wins", "i4"), ("visits", "i4")]
)


@compiled
def _moves(state: State) -> int:
    seat, empty = state[TURN], LEVELS[state[LEVEL]] & ~(state[0] | state[1] | state[2] | state[3])
    mine, below = state[seat], state[BELOW + seat]
    near = mine << 1 | mine >> 1 | mine << 8 | mine >> 8 | below | below >> 1 | below >> 8 | below >> 9
    connected = empty if not (mine or state[LEVEL]) else empty & near
    return int((connected or FILL) | TOMB * state[DISCARD])


@compiled
def _play(state: State, move: int) -> int:
    """Plays a move on `state`, and returns the winner, or -1 if the game goes on."""
    seat, empty = state[TURN], LEVELS[state[LEVEL]] & ~(state[0] | state[1] | state[2] | state[3])
    if move == TOMB:
        state[DISCARD] = 0
        state[RESERVE + seat] -= 1
    cells = empty if move == FILL else move & empty
    while cells and state[RESERVE + seat]:
        cell = cells & -cells
        state[seat] |= cell
        state[RESERVE + seat] -= 1
        cells, empty = cells ^ cell, empty ^ cell
    if not empty:
        if state[LEVEL] == 5:
            return int(seat)
        state[LEVEL] += 1
        for each in range(4):
            state[BELOW + each], state[each] = state[each], 0
    state[TURN] = (seat + 1) % 4
    while not state[RESERVE + state[TURN]]:
        state[TURN] = (state[TURN] + 1) % 4
    return -1


@compiled
def _random_move(moves: int) -> int:
    count, rest = 0, moves
    while rest:
        rest, count = rest & (rest - 1), count + 1
    for _ in range(int(random.random() * count)):
        moves &= moves - 1
    return moves & -moves


@compiled
def _grow(start: State, playouts: int, seed: int) -> tuple[int, State]:
    """Runs the search, and returns the most visited move and how many playouts each seat won."""
    random.seed(seed)
    tree, wins, state = np.zeros(playouts + 1, NODE), np.zeros(4, np.int64), start.copy()
    path, movers = np.zeros(128, np.int64), np.zeros(128, np.int64)
    tree[0].untried, size = _moves(start), 1
    for _ in range(playouts):
        state[:] = start
        node, depth, winner = 0, 0, -1
        while winner < 0 and (tree[node].untried or tree[node].child):
            parent, grown = tree[node], tree[node].untried != 0
            if grown:
                node, size = size, size + 1
                tree[node].move, tree[node].sibling, parent.child = (
                    _random_move(parent.untried),
                    parent.child,
                    node,
                )
                parent.untried ^= tree[node].move
            else:
                child, best, exploration = parent.child, -1.0, 0.5 * math.log(parent.visits)
                while child:
                    bound = tree[child].wins / tree[child].visits + math.sqrt(
                        exploration / tree[child].visits
                    )
                    if bound > best:
                        node, best = child, bound
                    child = tree[child].sibling
            path[depth], movers[depth], depth = node, state[TURN], depth + 1
            winner = _play(state, tree[node].move)
            if grown:
                tree[node].untried = _moves(state) if winner < 0 else 0
                break
        while winner < 0:
            moves = _moves(state)
            # Random play would always use the discard early, so it is kept for avoiding a fill.
            winner = _play(state, _random_move(moves if moves & FILL else moves & ~TOMB))
        wins[winner] += 1
        tree[0].visits += 1
        for step in range(depth):
            tree[path[step]].visits += 1
            tree[path[step]].wins += movers[step] == winner
    chosen = child = tree[0].child
    while child:
        if (tree[child].visits, tree[child].wins) > (tree[chosen].visits, tree[chosen].wins):
            chosen = child
        child = tree[child].sibling
    return tree[chosen].move, wins


def choose(history: History, level: Level, rng: random.Random) -> ChosenMove:
    game, position = history.game, history.position
    pyramid = game.pyramid
    in_play = next(number for number, cells in enumerate(pyramid.levels) if cells & ~position.occupied)
    state = np.array(
        [*[0] * 8, *position.reserves, position.turn, in_play, game.discard_left(position)], np.int64
    )
    for cell, seat in position.board().items():
        height, column, row = pyramid.coordinates[cell]
        if height >= in_play - 1:
            state[seat + BELOW * (in_play - height)] |= 1 << 8 * column + row
    move, wins = _grow(state, level.playouts, rng.getrandbits(31))
    chances = tuple(float(won / wins.sum()) for won in wins)
    if move in (FILL, TOMB):
        return ChosenMove("fill" if move == FILL else "tomb", chances)
    return ChosenMove(
        pyramid.names[pyramid.coordinates.index(Coordinates(in_play, *divmod(move.bit_length() - 1, 8)))],
        chances,
    )
