"""Searching a Pylos position ever deeper, until the level's budget or the time is spent."""

import math
import random
import time

import numpy as np

from app.computer.levels import Level, Thought
from app.computer.search import network
from app.computer.search.alpha_beta import DECIDED, WIN, try_turn
from app.computer.search.board import NONE, REMEMBERED, key_of, new_board
from app.computer.search.turns import CELLS, cells_of, list_turns
from app.rules.history import History
from app.rules.notation import Move, write_move
from app.rules.pylos import Pylos


def choose(
    game: Pylos, history: History, level: Level, rng: random.Random, seconds: float = math.inf
) -> Thought:
    seat, board = history.position.turn, new_board(game, history.position)
    if level.learned and game.setup in network.SUITS:
        network.install(board)
    recent = history.positions[-REMEMBERED - 1 :]
    board.path[: REMEMBERED + 1] = [
        *[1] * (REMEMBERED + 1 - len(recent)),
        *(key_of(board, p) for p in recent),
    ]
    seen = np.zeros((1 << min(20, max(8, level.nodes.bit_length())), 2), np.int64)
    count = list_turns(board, seat, 0)
    moves = [int(move) & CELLS for move in sorted(board.moves[0, :count], reverse=True)]
    # Each move is misjudged alike at every depth, so weak levels err as people do, and games vary.
    errors = {move: round(rng.gauss(0, level.error)) for move in moves}

    board.nodes_left = 1 << 40
    scores = {move: try_turn(board, seen, move, seat, 1, -WIN) for move in moves}
    moves.sort(key=lambda move: -scores[move] - errors[move])
    best, score = moves[0], scores[moves[0]]
    nodes, started = level.nodes, time.monotonic()
    for depth in range(2, level.depth + 1):
        if abs(score) > DECIDED and depth > WIN - abs(score):
            break
        alpha = -2 * WIN
        for move in list(moves):
            spent, elapsed = level.nodes - nodes, time.monotonic() - started
            in_time = (seconds - elapsed) * max(spent, 2000) / max(elapsed, 1e-3)
            board.nodes_left = allowed = int(min(nodes, in_time))
            tried = (
                try_turn(board, seen, move, seat, depth, max(-WIN, alpha - errors[move]))
                if allowed > 0
                else 0
            )
            if board.nodes_left <= 0:
                return _thought(game, seat, best, score)
            nodes -= allowed - int(board.nodes_left)
            if (judged := tried + errors[move] * (abs(tried) < DECIDED)) > alpha and tried > alpha - errors[
                move
            ]:
                alpha, best, score = judged, move, tried
                moves.insert(0, moves.pop(moves.index(move)))
    return _thought(game, seat, best, score)


def _thought(game: Pylos, seat: int, move: int, score: int) -> Thought:
    source, target, *taken = cells_of(move)
    written = write_move(
        game.pyramid, Move(None if source == NONE else source, target, tuple(c for c in taken if c != NONE))
    )
    chance = (1 + math.tanh(score / network.POINTS_PER_LOGIT / 2)) / 2
    return Thought(game.spelled(written), (1 - chance, chance) if seat else (chance, 1 - chance))
