"""Each move's value, as a badge on the cell that leads to it and in words."""

from collections.abc import Iterator
from typing import NamedTuple

from app.computer.tables import Value
from app.computer.verdicts import Verdict, Worth
from app.rules.game import Game
from app.rules.notation import read_move
from app.rules.taps import PartialTurn
from app.text import Text
from app.web.board.camera import Stage
from app.web.board.colours import colour_name
from app.web.board.targets import targets_of

# Less of a lead over an even share than this is no lead.
_SLIGHT = 0.08


class Grade(NamedTuple):
    label: str
    look: str
    """`win`, `loss` or `draw`, for an estimate too."""
    words: Text
    is_best: bool


class Badge(NamedTuple):
    cell: str
    transform: str
    kind: str
    grade: Grade


def grade_of(worth: Worth, verdict: Verdict) -> Grade:
    is_best = worth.merit == next(iter(verdict.moves.values())).merit
    if not isinstance(worth, Value):
        lead, percent = worth.chance - 1 / len(verdict.chances), min(99, max(1, round(100 * worth.chance)))
        look = "draw" if abs(lead) < _SLIGHT else "win" if lead > 0 else "loss"
        return Grade(f"≈{percent}%", look, Text("has about %(n)s chances in 100", n=percent), is_best)
    if worth.plies is None:
        return Grade("=", "draw", Text("draws"), is_best)
    if worth.outcome == "win":
        return Grade(f"+{worth.plies}", "win", Text("wins in %(n)s", n=worth.plies), is_best)
    return Grade(f"−{worth.plies}", "loss", Text("loses in %(n)s", n=worth.plies), is_best)


def still_possible(turn: PartialTurn, verdict: Verdict) -> Iterator[tuple[str, Worth]]:
    """The moves that a half-made turn can still become, the best first."""
    for move, worth in verdict.moves.items():
        if turn.taps:
            source, target, taken = read_move(turn.game.pyramid, move)
            if source != turn.source or turn.target not in (None, target) or not {*turn.taken} <= {*taken}:
                continue
        yield move, worth


def badges_of(turn: PartialTurn, verdict: Verdict, stage: Stage) -> list[Badge]:
    """A tap is worth the best move that it can still become."""
    best: dict[int, Worth] = {}
    for move, worth in still_possible(turn, verdict):
        if move[0].isdigit():
            source, target, taken = read_move(turn.game.pyramid, move)
            first = source if source is not None and turn.source is None else target
            for cell in (first,) if turn.target is None else taken:
                best.setdefault(cell, worth)
    return [
        Badge(
            stage.names[cell],
            stage.transform(cell, kind),
            kind,
            grade_of(best[cell], verdict),
        )
        for cell, kind in targets_of(turn)
        if cell in best
    ]


def standing_in(game: Game, verdict: Verdict) -> Text:
    chances, value = verdict.chances, verdict.value
    leader = chances.index(max(chances))
    colour = colour_name(game, leader)
    if value and value.plies is None:
        return Text("A draw with best play") if verdict.best else Text("Draw")
    if value and verdict.best:
        return Text("%(colour)s wins in %(n)s", colour=colour, n=value.plies)
    if value:
        return Text("%(colour)s wins", colour=colour)
    if chances[leader] < 1 / game.seats + _SLIGHT:
        return Text("About even (estimate)")
    return Text("%(colour)s stands better (estimate)", colour=colour)
