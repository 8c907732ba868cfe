"""Iterative deepening: searches a Pylos position ever deeper, until the nodes or the time run out."""

import math
import random
import time
from collections.abc import Iterable, Iterator

import numpy as np

from pylos.computer.evaluations import Estimate
from pylos.computer.levels import ChosenMove, Level
from pylos.computer.oversights import noticed
from pylos.computer.search import network, outcomes
from pylos.computer.search.alpha_beta import DECIDED, WIN, Transpositions, try_turn
from pylos.computer.search.board import HISTORY_PLIES, NONE, key_of, new_board
from pylos.computer.search.turns import CELLS, cells_of, list_turns
from pylos.rules.history import History
from pylos.rules.notation import Move, read_move, sort_take_backs, write_move
from pylos.rules.pylos import Pylos

UNLIMITED = 1 << 40
STEP = 0xFFFF
"""The part of a turn that says where its sphere comes from and goes."""
OPENING_PLIES, OPENING_ERROR = 6, 20
GREED = 40
"""A sphere is left on the board only if the search sees this much of a reason."""
SURE = 900
"""About the score of a move that the book of outcomes knows to win."""


class Search:
    """A search of one position. Its transposition table is kept from one call to the next."""

    def __init__(
        self, history: History, level: Level, counts_only: bool = False, uses_network: bool = False
    ) -> None:
        assert isinstance(history.game, Pylos)
        self._history, self._level, self._seat = history, level, history.position.turn
        self._board = board = new_board(history.game, history.position)
        board.counts_only = counts_only
        self.fitted_to = network.FITTED_TO.get(history.game.setup) if uses_network else None
        if self.fitted_to:
            network.install(board, self.fitted_to)
        recent = history.positions[-HISTORY_PLIES - 1 :]
        board.path[: HISTORY_PLIES + 1] = [*[1] * (HISTORY_PLIES + 1 - len(recent)), *map(key_of, recent)]
        rows = 1 << min(20, max(8, level.nodes.bit_length()))
        self._transpositions: Transpositions = np.zeros((rows, 2), np.int64)
        count = list_turns(board, self._seat, 0)
        self._turns = [int(move) & CELLS for move in sorted(board.moves[0, :count], reverse=True)]
        self.outcomes = self._look_up(self.fitted_to) if self.fitted_to else {}
        """1 for each move that is known to win, -1 to lose and 0 to draw."""

    @property
    def moves(self) -> list[str]:
        """The moves that the search considers, the most promising first."""
        return [self._to_notation(turn) for turn in self._turns]

    def choose(self, rng: random.Random, seconds: float = math.inf) -> ChosenMove:
        turns = {_move_of(turn): turn for turn in self._worth_searching()}
        moves, sees_threats = noticed(self._history, list(turns), self._level, rng)
        self._board.is_self_centred = not sees_threats
        deepest = self._level.depth if sees_threats else 1
        turn, score = self._deepen([turns[move] for move in moves], deepest, rng, seconds)
        move = self._to_notation(turn)
        return ChosenMove(move, estimate_of(self.corrected(move, score)).by_seat(self._seat))

    def corrected(self, move: str, score: int) -> int:
        """Makes a score agree with the book of outcomes. It still ranks moves that have the same outcome."""
        if (sign := self.outcomes.get(move)) is None or abs(score) > DECIDED:
            return score
        own = sign * score
        return sign * max(own, SURE + own // 2, SURE // 2 + own // 16)

    def score_moves(self, moves: Iterable[str], nodes: int) -> Iterator[dict[str, int]]:
        """Yields the score of each move at one depth after another, until the nodes run out."""
        for depth in range(1, self._level.depth + 1):
            scores, spent = self.score_at(moves, depth, nodes)
            if not scores:
                return
            nodes -= spent
            yield scores

    def score_at(self, moves: Iterable[str], depth: int, nodes: int) -> tuple[dict[str, int], int]:
        """Returns the moves' scores, or none if the nodes run out, and how many nodes it took."""
        board, scores = self._board, {}
        board.nodes_left = allowed = nodes if depth > 1 else UNLIMITED
        for move in moves:
            scores[move] = try_turn(
                board, self._transpositions, self._from_notation(move), self._seat, depth, -WIN
            )
            if board.nodes_left <= 0:
                return {}, allowed
        return scores, allowed - int(board.nodes_left)

    def variation_after(self, move: str, plies: int) -> tuple[str, ...]:
        """Returns `move`, followed by the play that the search expected."""
        history = self._history.play(move)
        while history.ply < self._history.ply + plies and not history.outcome:
            key = key_of(history.position)
            kept, entry = self._transpositions[key & (len(self._transpositions) - 1)]
            if kept != key:
                break
            history = history.play(self._to_notation(int(entry) & CELLS))
        return history.moves[self._history.ply :]

    def _look_up(self, rules: str) -> dict[str, int]:
        history, found = self._history, {}
        if history.position.occupied.bit_count() > outcomes.MOST_SPHERES[rules] + 2:
            return {}
        is_lost = outcomes.outcome_of(rules, history.position) == -1
        for move in self.moves:
            after = history.game.play(history.position, move).position
            theirs = 1 if is_lost else outcomes.outcome_of(rules, after)
            # A repeated position may lead to a draw, which the book knows nothing of.
            if theirs is not None and after not in history.positions:
                found[move] = -theirs
        return found

    def _worth_searching(self) -> list[int]:
        """Returns the turns with the best outcome that is known. An unknown one ranks with a draw."""
        known = {self._from_notation(move): sign for move, sign in self.outcomes.items()}
        best = max(known.get(turn, 0) for turn in self._turns)
        return [turn for turn in self._turns if known.get(turn, 0) == best]

    def _deepen(self, turns: list[int], deepest: int, rng: random.Random, seconds: float) -> tuple[int, int]:
        board, transpositions, seat, level = self._board, self._transpositions, self._seat, self._level
        spread = max(level.error, OPENING_ERROR * (self._history.ply < OPENING_PLIES))
        # A turn keeps its error at every depth, and whatever it takes back. It makes games vary.
        by_step = {turn & STEP: round(rng.gauss(0, spread)) for turn in turns}
        greed = 0 if self.fitted_to else GREED
        errors = {turn: by_step[turn & STEP] + greed * len(_move_of(turn).taken) for turn in turns}
        board.nodes_left = UNLIMITED
        scores = {turn: try_turn(board, transpositions, turn, seat, 1, -WIN) for turn in turns}
        turns.sort(key=lambda turn: -scores[turn] - errors[turn])
        best, score = turns[0], scores[turns[0]]
        nodes, started = level.nodes, time.monotonic()
        for depth in range(2, deepest + 1):
            if abs(score) > DECIDED and depth > WIN - abs(score):
                break
            alpha = -2 * WIN
            for turn in list(turns):
                spent, elapsed = level.nodes - nodes, time.monotonic() - started
                in_time = (seconds - elapsed) * max(spent, 2000) / max(elapsed, 1e-3)
                board.nodes_left = allowed = int(min(nodes, in_time))
                to_beat = alpha - errors[turn]
                tried = (
                    try_turn(board, transpositions, turn, seat, depth, max(-WIN, to_beat))
                    if allowed > 0
                    else 0
                )
                if board.nodes_left <= 0:
                    return best, score
                nodes -= allowed - int(board.nodes_left)
                if (judged := tried + errors[turn] * (abs(tried) < DECIDED)) > alpha and tried > to_beat:
                    alpha, best, score = judged, turn, tried
                    turns.insert(0, turns.pop(turns.index(turn)))
        return best, score

    def _to_notation(self, turn: int) -> str:
        pyramid = self._history.game.pyramid
        return write_move(pyramid, sort_take_backs(pyramid, _move_of(turn)))

    def _from_notation(self, move: str) -> int:
        source, target, taken = read_move(self._history.game.pyramid, move)
        first, second, *_ = *taken, NONE, NONE
        return (NONE if source is None else source) | target << 8 | first << 16 | second << 24


def _move_of(turn: int) -> Move:
    source, target, *taken = cells_of(turn)
    return Move(None if source == NONE else source, target, tuple(cell for cell in taken if cell != NONE))


def estimate_of(score: int) -> Estimate:
    return Estimate((1 + math.tanh(score / network.POINTS_PER_LOGIT / 2)) / 2, score)
