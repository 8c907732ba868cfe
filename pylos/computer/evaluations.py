"""The computer's evaluation of a position, and its comparison of a played move with the best one."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from pylos.computer.tables import Value
from pylos.rules.harms import Harm


class Estimate(NamedTuple):
    chance: float
    score: int
    """The score still tells moves apart when `chance` is near 0 or 1. In Pylos, a sphere is worth 100."""

    def by_seat(self, mover: int) -> tuple[float, float]:
        """Both seats' chances, if this is the value of a move by `mover`."""
        return (1 - self.chance, self.chance) if mover else (self.chance, 1 - self.chance)


MoveValue = Value | Estimate
"""The value of a move for the player who makes it. An exact value counts that move among its plies."""
W = TypeVar("W", bound=MoveValue)


def best_first(move_values: Mapping[str, W]) -> dict[str, W]:
    """Sorts moves by score. Ties go to the move that saves more spheres, which is easier to understand."""
    return dict(sorted(move_values.items(), key=lambda each: (-each[1].score, -len(each[0]))))


class Evaluation(NamedTuple):
    variation: tuple[str, ...]
    """The best play from here, as far as it is known. It is empty once the game is over."""
    chances: tuple[float, ...]
    value: Value | None = None
    """The exact value, if a table or the opening book has it, or the game is over."""
    moves: Mapping[str, MoveValue] = {}
    """The value of every legal move, best first."""

    @property
    def best(self) -> str | None:
        return self.variation[0] if self.variation else None


class Comparison(NamedTuple):
    """A played move, compared with a better one."""

    better: str
    best: MoveValue
    played: MoveValue
    harm: Harm | None = None
    """What can be seen on the board to be wrong with the played move, and not with `better`."""
    price: Harm | None = None
    """The reverse: what `better` gives away or passes up. A square counts even if both moves give it."""
    variation: tuple[str, ...] = ()
    """The played move and what follows it. Both variations are left empty if there is a `harm`."""
    better_variation: tuple[str, ...] = ()

    @property
    def score_lost(self) -> int:
        return self.best.score - self.played.score


class Look(NamedTuple):
    """What the computer makes of one move of a game."""

    comparisons: tuple[Comparison, ...]
    """Of the better moves, the best for each harm, price and number of take-backs, best first."""
    moves: Mapping[str, MoveValue]
    """The value of every move that could have been played, best first."""
    value: Value | None
    """The position's value before the move, if a table or the opening book has it."""
    chances: tuple[float, ...]
    is_full: bool
    """Whether these are the values that the board shows, and not those of a quick first pass."""
