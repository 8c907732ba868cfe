"""Looks up exact values in a table or the opening book. This needs neither Numba nor a worker."""

import math
from collections.abc import Callable, Iterator
from contextlib import suppress

from pylos.computer import book
from pylos.computer.evaluations import Evaluation, best_first
from pylos.computer.solver.table_file import DamagedTable
from pylos.computer.tables import DRAWN, SolvedTables, Value
from pylos.rules.game import Position, Setup
from pylos.rules.history import History

Lookup = Callable[[Position], Value | None]
DRAWN_PLIES = 12
"""The length at which the variation of a drawn position is cut off, since it has no end."""


def lookup_for(solved: SolvedTables, setup: Setup) -> Lookup:
    table = solved.table(setup)

    def lookup(position: Position) -> Value | None:
        with suppress(DamagedTable):  # the file is being replaced
            if table:
                return table.value(position)
        return book.value_in_book(position) if setup == book.SETUP else None

    return lookup


def evaluate_position(history: History, lookup: Lookup, plies: int = 1) -> Evaluation | None:
    """Returns `None` unless every move's value is known. The variation has at most `plies` moves."""
    seats, turn = history.game.seats, history.position.turn
    if outcome := history.outcome:
        if outcome.winner is None:
            return Evaluation((), (1 / seats,) * seats, DRAWN)
        chances = tuple(float(seat == outcome.winner) for seat in range(seats))
        return Evaluation((), chances, Value("win" if outcome.winner == turn else "loss", 0))
    if not (moves := values_of(history, lookup)):
        return None
    best, value = next(iter(moves.items()))
    # A quicker win gets a larger lead, so that it shows higher on the review's graph.
    lead = 0 if value.plies is None else math.copysign(0.15 + 0.35 * 0.95**value.plies, value.score)
    variation = best, *_best_play(history.play(best), lookup, min(plies, value.plies or DRAWN_PLIES) - 1)
    return Evaluation(
        variation, tuple(0.5 + (lead if seat == turn else -lead) for seat in (0, 1)), value, moves
    )


def values_of(history: History, lookup: Lookup) -> dict[str, Value]:
    """Returns the value of every legal move, best first, or an empty dict if any value is unknown."""
    if not lookup(history.position):
        return {}
    values = {}
    for move in history.game.legal_moves(history.position):
        if not (value := value_of(history, move, lookup)):
            return {}
        values[move] = value
    return best_first(values)


def value_of(history: History, move: str, lookup: Lookup) -> Value | None:
    """Returns a move's value for the player who makes it. A third repetition counts as a draw."""
    after = history.play(move)
    left = DRAWN if after.outcome and after.outcome.winner is None else lookup(after.position)
    return left and (DRAWN if left.plies is None else Value.after(left.plies + 1))


def _best_play(history: History, lookup: Lookup, plies: int) -> Iterator[str]:
    for _ in range(plies):
        if history.outcome or not (value := lookup(history.position)):
            return
        moves = sorted(history.game.legal_moves(history.position), key=len, reverse=True)
        if not (best := next((move for move in moves if value_of(history, move, lookup) == value), None)):
            return
        yield best
        history = history.play(best)
