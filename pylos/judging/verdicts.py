"""How a move compares with the best one and with the one played. Every page that judges a try asks here."""

from collections.abc import Mapping
from enum import Enum, auto

from pylos.computer.evaluations import MoveValue
from pylos.computer.tables import Value

MoveValues = Mapping[str, MoveValue]

CLEAR = 200
"""Estimates must differ by this much, in hundredths of a sphere, for the difference to be believed."""


class Verdict(Enum):
    BEST = auto()
    GOOD = auto()
    NOT_ENOUGH = auto()
    """It is better than the move played, but still has a worse outcome than the best, or is far from it."""
    NO_BETTER = auto()

    @property
    def is_right(self) -> bool:
        return self in (Verdict.BEST, Verdict.GOOD)


def outcome_of(value: MoveValue) -> int:
    """1 for a win, -1 for a loss and 0 for a draw. An estimate gives the likelier."""
    score = value.score if isinstance(value, Value) else value.chance - 0.5
    return (score > 0) - (score < 0)


def verdict_on(tried: str, played: str, values: MoveValues) -> Verdict:
    """`values` has every legal move's, the best first."""
    best, own, value = next(iter(values.values())), values[played], values[tried]
    if value.score <= own.score:
        return Verdict.NO_BETTER
    if value.score == best.score:
        return Verdict.BEST
    if outcome_of(value) < outcome_of(best):
        return Verdict.NOT_ENOUGH
    gained, possible = value.score - own.score, best.score - own.score
    if outcome_of(value) > outcome_of(own) and (isinstance(value, Value) or value.score >= CLEAR):
        return Verdict.GOOD
    return Verdict.GOOD if 3 * gained >= 2 * possible else Verdict.NOT_ENOUGH
