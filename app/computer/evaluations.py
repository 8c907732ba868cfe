"""What the computer makes of a position, and of a move that was played there."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from app.computer.tables import Value


class Estimate(NamedTuple):
    chance: float
    score: int
    """In hundredths of a sphere. It still tells moves apart where the chances are all but certain."""


MoveValue = Value | Estimate
"""Of a move, for the player who makes it. An exact one counts that move among its plies."""
W = TypeVar("W", bound=MoveValue)


def best_first(move_values: Mapping[str, W]) -> dict[str, W]:
    """Among equals, what saves more spheres is easier to understand."""
    return dict(sorted(move_values.items(), key=lambda each: (-each[1].score, -len(each[0]))))


class Evaluation(NamedTuple):
    variation: tuple[str, ...]
    """The best play from here, as far as it is known. It is empty once the game is over."""
    chances: tuple[float, ...]
    value: Value | None = None
    """Known exactly: from a table, from the opening book, or because the game is over."""
    moves: Mapping[str, MoveValue] = {}
    """Every legal move, the best first, if they were asked for or cost nothing."""

    @property
    def best(self) -> str | None:
        return self.variation[0] if self.variation else None


class Comparison(NamedTuple):
    """A move that was played, beside the computer's own."""

    better: str
    best: MoveValue
    played: MoveValue
    variation: tuple[str, ...] = ()
    """What the played move leads to, beginning with it. Only a closer look gives the two lines."""
    better_variation: tuple[str, ...] = ()

    @property
    def score_lost(self) -> int:
        return self.best.score - self.played.score
