"""What the computer makes of a position, and of a move that was played there."""

from collections.abc import Mapping
from typing import NamedTuple, TypeVar

from app.computer.tables import Value


class Estimate(NamedTuple):
    chance: float
    merit: int
    """In hundredths of a sphere. It still tells moves apart where the chances are all but certain."""


Worth = Value | Estimate
"""Of a move, for the player who makes it. An exact one counts that move among its plies."""
W = TypeVar("W", bound=Worth)


def best_first(worths: Mapping[str, W]) -> dict[str, W]:
    """Among equals, what saves more spheres is easier to understand."""
    return dict(sorted(worths.items(), key=lambda each: (-each[1].merit, -len(each[0]))))


class Verdict(NamedTuple):
    line: tuple[str, ...]
    """The best play from here, as far as it is known. It is empty once the game is over."""
    chances: tuple[float, ...]
    value: Value | None = None
    """Known exactly: from a table, from the opening book, or because the game is over."""
    moves: Mapping[str, Worth] = {}
    """Every legal move, the best first, if they were asked for or cost nothing."""

    @property
    def best(self) -> str | None:
        return self.line[0] if self.line else None


class Comparison(NamedTuple):
    """A move that was played, beside the computer's own."""

    better: str
    best: Worth
    played: Worth
    line: tuple[str, ...] = ()
    """What the played move leads to, beginning with it. Only a closer look gives the two lines."""
    better_line: tuple[str, ...] = ()

    @property
    def fall(self) -> int:
        return self.best.merit - self.played.merit
