from typing import NamedTuple


class Opponent(NamedTuple):
    """One of the computer's strengths. Opponents compare as their strengths do."""

    level: int
    step: int = 1

    @classmethod
    def read(cls, text: str) -> "Opponent":
        """Reads `3` or `3.2`, and raises `ValueError` for any other form."""
        level, dot, step = text.partition(".")
        return cls(int(level), int(step) if dot else 1)

    def __str__(self) -> str:
        return f"{self.level}.{self.step}" if self.step > 1 else str(self.level)


class Level(NamedTuple):
    """How an opponent thinks."""

    depth: int
    nodes: int
    error: float
    """The standard deviation of the random error in each cell's score, in hundredths of a sphere."""
    playouts: int
    """The search budget in Strat-O-Sphere."""
    overlooks: float = 0
    """How often it misses a threat. It misses other things in proportion."""
    insight: float = 0
    """The share of its turns on which it asks the network and the book of outcomes, where there are any."""


class ChosenMove(NamedTuple):
    move: str
    chances: tuple[float, ...]
    """Each seat's estimated chance of winning. The chances add up to 1."""


FULL_STRENGTH = 5
PERFECT = 6
"""This level plays from a solved table, or like `FULL_STRENGTH` if there is none."""
LADDER = {
    Opponent(1, 1): Level(1, 1_000, 25, 2, overlooks=1),
    Opponent(1, 2): Level(1, 1_000, 25, 6, overlooks=0.75),
    Opponent(1, 3): Level(1, 1_000, 25, 20, overlooks=0.38),
    Opponent(2, 1): Level(2, 20_000, 25, 60, overlooks=0.31),
    Opponent(2, 2): Level(2, 20_000, 25, 130, overlooks=0.17),
    Opponent(2, 3): Level(3, 50_000, 20, 280, overlooks=0.135),
    Opponent(3, 1): Level(3, 50_000, 17, 600, overlooks=0.04),
    Opponent(3, 2): Level(4, 50_000, 15, 1_400, overlooks=0.03),
    Opponent(3, 3): Level(5, 100_000, 12, 3_400, overlooks=0.02),
    Opponent(4, 1): Level(6, 100_000, 6, 8_000),
    Opponent(4, 2): Level(7, 150_000, 8, 23_000, insight=0.33),
    Opponent(4, 3): Level(8, 250_000, 8, 68_000, insight=0.77),
    Opponent(FULL_STRENGTH): Level(60, 1_200_000, 3, 200_000, insight=1),
}
MASTER = LADDER[Opponent(FULL_STRENGTH)]
OPPONENTS = (*LADDER, Opponent(PERFECT))
SECONDS_A_MOVE = 1.0
