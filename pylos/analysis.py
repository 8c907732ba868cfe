"""What the computer makes of a position, for programs."""

from typing import Literal, NamedTuple

from typing_extensions import TypedDict

from pylos.computer import exact
from pylos.computer.evaluations import Estimate, Evaluation, MoveValue
from pylos.computer.tables import Value, default_folder, solved_in
from pylos.game import Game, history_of
from pylos.rules.history import MAX_PLIES


class ExactValue(TypedDict):
    outcome: Literal["win", "loss", "draw"]
    plies: int | None


class EstimatedValue(TypedDict):
    chance: float


class Analysis(NamedTuple):
    best: str | None
    exact: bool
    value: ExactValue | EstimatedValue
    """It is for the player to move."""
    line: list[str]
    moves: dict[str, ExactValue | EstimatedValue]
    """Each legal move's value, the best first. It is empty unless it was asked for."""


def analysis_of(evaluation: Evaluation, turn: int, every_move: bool) -> Analysis:
    value = _written(evaluation.value or Estimate(evaluation.chances[turn], 0))
    moves = {move: _written(each) for move, each in evaluation.moves.items()} if every_move else {}
    return Analysis(evaluation.best, bool(evaluation.value), value, [*evaluation.variation], moves)


def _written(value: MoveValue) -> ExactValue | EstimatedValue:
    if isinstance(value, Value):
        return {"outcome": value.outcome, "plies": value.plies}
    return {"chance": round(value.chance, 3)}


def analyse(game: Game, every_move: bool = False) -> Analysis:
    """It is exact where the opening book or a solved table knows the position. Otherwise it searches."""
    history, tables = history_of(game), default_folder()
    lookup = exact.lookup_for(solved_in(tables), history.game.setup)
    if not (evaluation := exact.evaluate_position(history, lookup, MAX_PLIES)):
        from pylos.computer import estimates  # Numba is slow to import.

        evaluation = estimates.estimate(history)
    return analysis_of(evaluation, game.turn, every_move)
