"""Each move's value, as a badge on the cell that leads to it and in words."""

from collections.abc import Iterator
from typing import NamedTuple

from app.web.board.camera import Projection
from app.web.board.colours import colour_name
from app.web.board.targets import targets_of
from pylos.computer.evaluations import Evaluation, MoveValue
from pylos.computer.tables import Value
from pylos.rules.game import Game
from pylos.rules.notation import read_move
from pylos.rules.taps import PartialTurn
from pylos.text import Plural, Text

# A chance that is this close to an even share counts as even.
_SLIGHT = 0.08


class Grade(NamedTuple):
    label: str
    look: str
    """The CSS class: `win`, `loss` or `draw`. An estimate has one too."""
    words: Text
    is_best: bool


class ValueBadge(NamedTuple):
    cell: str
    transform: str
    kind: str
    grade: Grade


def grade_of(move_value: MoveValue, evaluation: Evaluation) -> Grade:
    is_best = move_value.score == next(iter(evaluation.moves.values())).score
    if not isinstance(move_value, Value):
        lead, percent = (
            move_value.chance - 1 / len(evaluation.chances),
            min(99, max(1, round(100 * move_value.chance))),
        )
        look = "draw" if abs(lead) < _SLIGHT else "win" if lead > 0 else "loss"
        return Grade(f"≈{percent}%", look, Text("has a chance of about %(n)s%%", n=percent), is_best)
    if move_value.plies is None:
        return Grade("=", "draw", Text("draws"), is_best)
    if move_value.outcome == "win":
        return Grade(
            f"+{move_value.plies}",
            "win",
            Plural("wins in %(n)s", "wins in %(n)s", n=move_value.plies),
            is_best,
        )
    return Grade(
        f"−{move_value.plies}",
        "loss",
        Plural("loses in %(n)s", "loses in %(n)s", n=move_value.plies),
        is_best,
    )


def still_possible(turn: PartialTurn, evaluation: Evaluation) -> Iterator[tuple[str, MoveValue]]:
    """Yields the moves that a partial turn can still become, best first."""
    for move, move_value in evaluation.moves.items():
        if turn.taps:
            source, target, taken = read_move(turn.game.pyramid, move)
            if source != turn.source or turn.target not in (None, target) or not {*turn.taken} <= {*taken}:
                continue
        yield move, move_value


def badges_of(turn: PartialTurn, evaluation: Evaluation, projection: Projection) -> list[ValueBadge]:
    """Returns a badge for each target, with the value of the best move that a tap there can lead to."""
    best: dict[int, MoveValue] = {}
    for move, move_value in still_possible(turn, evaluation):
        if move[0].isdigit():
            source, target, taken = read_move(turn.game.pyramid, move)
            first = source if source is not None and turn.source is None else target
            for cell in (first,) if turn.target is None else taken:
                best.setdefault(cell, move_value)
    return [
        ValueBadge(
            projection.names[cell], projection.transform(cell, kind), kind, grade_of(best[cell], evaluation)
        )
        for cell, kind in targets_of(turn)
        if cell in best
    ]


def assessment_of(game: Game, evaluation: Evaluation) -> Text:
    chances, value = evaluation.chances, evaluation.value
    leader = chances.index(max(chances))
    colour = colour_name(game, leader)
    if value and value.plies is None:
        return Text("A draw with best play") if evaluation.best else Text("Draw")
    if value and value.plies is not None and evaluation.best:
        return Plural("%(colour)s wins in %(n)s", "%(colour)s wins in %(n)s", colour=colour, n=value.plies)
    if value:
        return Text("%(colour)s wins", colour=colour)
    if chances[leader] < 1 / game.seats + _SLIGHT:
        return Text("About even (estimate)")
    return Text("%(colour)s stands better (estimate)", colour=colour)
