from typing import NamedTuple


class Level(NamedTuple):
    depth: int
    nodes: int
    error: float
    """The standard deviation of the random error added to each move's score, in hundredths of a sphere."""
    playouts: int
    """The search budget in Strat-O-Sphere."""
    uses_network: bool = False
    """Whether the neural network evaluates positions, in the games that it was fitted to."""


class ChosenMove(NamedTuple):
    move: str
    chances: tuple[float, ...]
    """Each seat's estimated chance of winning. The chances add up to 1."""


LEVELS = {
    1: Level(depth=1, nodes=1_000, error=130, playouts=2),
    2: Level(depth=2, nodes=20_000, error=70, playouts=60),
    3: Level(depth=3, nodes=50_000, error=30, playouts=600),
    4: Level(depth=6, nodes=100_000, error=8, playouts=8_000),
    5: Level(depth=60, nodes=1_200_000, error=3, playouts=200_000, uses_network=True),
}
FULL_STRENGTH = 5
PERFECT = 6
"""This level plays from a solved table, or like `FULL_STRENGTH` if there is none."""
SECONDS_A_MOVE = 1.0
