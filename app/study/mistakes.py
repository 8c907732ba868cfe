"""Picks the moves of a game to examine in depth, and decides which of them were mistakes."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from app.computer.evaluations import Comparison, Estimate, Evaluation, MoveValue
from app.computer.tables import Value
from app.rules.history import History
from app.study.reasons import spheres_lost

# How many moves are examined, divided between the seats. An exact value makes examining almost free.
EXAMINED_EXACTLY, EXAMINED_BY_SEARCH = 24, 6
SHORTER_BY, SLOWER_BY = 6, 10
"""A move is a mistake if it shortens a defence, or slows a win and costs spheres, by this many plies."""
# Smaller losses than these are too often the search's own error. benchmarks/study.py measures how often.
CHANCE_LOST, SCORE_LOST, SCORE_TO_EXAMINE = 0.2, 200, 20
WORST_MOVES = 2

Scan = Sequence[tuple[Evaluation, Comparison | None]]
"""A review's first pass: an evaluation of each position, and a comparison for the move played there."""


class Mistake(NamedTuple):
    ply: int
    """How many moves were played before the mistake."""
    compared: Comparison
    is_clear: bool = True
    """This is false for a move that is listed only as one of the worst by a loser with no clear mistake."""

    @property
    def changed_outcome(self) -> bool:
        return changes_outcome(self.compared)

    @property
    def was_lost_anyway(self) -> bool:
        return self.compared.best.score < 0


class Review(NamedTuple):
    evaluations: Sequence[Evaluation]
    """The evaluations of the start, and of the position after each move."""
    compared: Mapping[int, Comparison]
    """The moves that seemed worse than the computer's choice, by their index."""
    mistakes: Sequence[Mistake]

    @property
    def is_exact(self) -> bool:
        return all(evaluation.value for evaluation in self.evaluations)


def changes_outcome(compared: Comparison) -> bool:
    """Whether the move changed the expected result of the game."""
    best, played = compared.best, compared.played
    if isinstance(best, Value) and isinstance(played, Value):
        return best.outcome != played.outcome
    return isinstance(best, Estimate) and isinstance(played, Estimate) and best.chance > 0.5 > played.chance


def moves_to_examine(history: History, scan: Scan) -> list[int]:
    compared, found, seats = _worse(scan), list[int](), history.game.seats
    for seat in range(seats):
        own = sorted(
            (at for at in compared if history.mover(at) == seat), key=lambda at: _severity(compared[at])
        )
        exact = [at for at in own if isinstance(compared[at].best, Value)]
        searched = [at for at in own if at not in exact and compared[at].score_lost >= SCORE_TO_EXAMINE]
        turning = [at for at in exact if changes_outcome(compared[at])]
        found += {
            *exact[-EXAMINED_EXACTLY // seats :],
            *sorted(turning)[-1:],
            *searched[-EXAMINED_BY_SEARCH // seats :],
        }
    return sorted(found)


def review_of(
    history: History, scan: Scan, second_pass: Mapping[int, Comparison | None], winner: int | None
) -> Review:
    """Combines the two passes into a review. Where a move was examined, that overrules the first pass."""
    examined = {at: compared for at, compared in second_pass.items() if compared}
    compared = {at: each for at, each in _worse(scan).items() if at not in second_pass} | examined
    return Review(
        [evaluation for evaluation, _ in scan], compared, _mistakes_among(history, examined, winner)
    )


def _worse(scan: Scan) -> dict[int, Comparison]:
    return {at: compared for at, (_, compared) in enumerate(scan) if compared and compared.score_lost > 0}


def _mistakes_among(
    history: History, examined: Mapping[int, Comparison], winner: int | None
) -> list[Mistake]:
    """Returns the clear mistakes, and the loser's worst moves if the loser made no clear mistake."""
    clear = [at for at, compared in examined.items() if _is_clear(history.until(at), compared)]
    found = list(clear)
    if history.game.duel and winner is not None and all(history.mover(at) == winner for at in found):
        losers = [
            at for at, compared in examined.items() if history.mover(at) != winner and _is_sure(compared)
        ]
        found += sorted(losers, key=lambda at: _severity(examined[at]))[-WORST_MOVES:]
    return [Mistake(at, examined[at], at in clear) for at in sorted(found)]


def decisive(history: History, mistakes: Sequence[Mistake], winner: int | None) -> Mistake | None:
    """Returns the loser's last mistake that changed the outcome, or else their worst."""
    losers = [each for each in mistakes if history.mover(each.ply) != winner] or mistakes
    turning = [each for each in losers if each.changed_outcome]
    return (
        turning[-1]
        if turning
        else max(reversed(losers), key=lambda each: _severity(each.compared), default=None)
    )


def _severity(compared: Comparison) -> tuple[float, float]:
    best, played = compared.best, compared.played
    if isinstance(best, Estimate) and isinstance(played, Estimate):
        return changes_outcome(compared), 30 * (best.chance - played.chance) + min(
            compared.score_lost, 600
        ) / 60
    return changes_outcome(compared), 30 if changes_outcome(compared) else compared.score_lost / (
        1 + (best.score > 0)
    )


def _is_clear(before: History, compared: Comparison) -> bool:
    best, played = compared.best, compared.played
    lost = spheres_lost(before, compared.variation, compared.better_variation)
    if isinstance(best, Estimate) and isinstance(played, Estimate):
        chance_lost = (best.chance - played.chance) * before.game.seats / 2
        return chance_lost >= CHANCE_LOST or (
            compared.score_lost >= SCORE_LOST and lost >= 1 and played.score < 0
        )
    if changes_outcome(compared):
        return True
    if best.score < 0:
        return compared.score_lost >= SHORTER_BY or lost >= 2
    return compared.score_lost >= SLOWER_BY and lost >= 2


def _is_sure(compared: Comparison) -> bool:
    return isinstance(compared.best, Value) or compared.score_lost >= SCORE_LOST / 2


def corrects(mistake: Mistake, move_values: Mapping[str, MoveValue], move: str) -> bool:
    """Whether a move, tried in place of the mistake, avoids its harm."""
    better, score_lost = mistake.compared.better, mistake.compared.score_lost
    best, tried = move_values[better], move_values[move]
    if move == mistake.compared.variation[0]:
        return False
    if isinstance(best, Value) and isinstance(tried, Value) and mistake.changed_outcome:
        return best.outcome == tried.outcome
    return best.score - tried.score <= min(score_lost, SCORE_LOST) // 3
