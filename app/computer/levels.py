from typing import NamedTuple


class Level(NamedTuple):
    depth: int
    nodes: int
    error: float
    """How far it misjudges a move, in hundredths of a sphere."""
    playouts: int
    """Its budget in Strat-O-Sphere."""
    uses_network: bool = False
    """Whether it judges by the network, where there is one."""


class ChosenMove(NamedTuple):
    move: str
    chances: tuple[float, ...]
    """An estimate for each seat. They add up to 1."""


LEVELS = {
    1: Level(depth=1, nodes=1_000, error=130, playouts=2),
    2: Level(depth=2, nodes=20_000, error=70, playouts=60),
    3: Level(depth=3, nodes=50_000, error=30, playouts=600),
    4: Level(depth=6, nodes=100_000, error=8, playouts=8_000),
    5: Level(depth=60, nodes=1_200_000, error=3, playouts=200_000, uses_network=True),
}
FULL_STRENGTH = 5
PERFECT = 6
"""Plays from a table, and as `FULL_STRENGTH` without one."""
SECONDS_A_MOVE = 1.0
