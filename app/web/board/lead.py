"""Who is ahead in spheres, now and over a game. It only counts the reserves, and so helps no player."""

from functools import lru_cache
from typing import NamedTuple

from pylos.rules.game import Position
from pylos.rules.history import History

SHORTEST_GRAPH = 30
"""A game that is on grows into this many plies before its graph is squeezed."""


class Lead(NamedTuple):
    difference: int
    """Light's reserve less Dark's."""
    seat: int | None
    spheres: int
    """Who is ahead, and by how much, once both have had as many turns."""


class LeadGraph(NamedTuple):
    """It is 100 high, and one wide for each ply. Each of its parts is an SVG path."""

    width: int
    areas: tuple[tuple[str, str], ...]
    squares: str
    raises: str


def _fair(position: Position) -> int:
    return position.reserves[0] - position.reserves[1] + position.turn


def lead_in(position: Position) -> Lead:
    fair = _fair(position)
    return Lead(fair - position.turn, int(fair < 0) if fair else None, abs(fair))


def lead_graph(game: History, is_growing: bool = False) -> LeadGraph:
    return _graph(game.positions[1:], game.moves, max(game.ply, SHORTEST_GRAPH * is_growing))


@lru_cache(maxsize=256)
def _graph(positions: tuple[Position, ...], moves: tuple[str, ...], width: int) -> LeadGraph:
    leads = list(map(_fair, positions))
    scale = 42 / max([2, *map(abs, leads)])
    heights = [round(50 - scale * lead) for lead in leads]
    areas = tuple(
        (colour, "M0 50" + "".join(f"V{side(50, y)}H{ply}" for ply, y in enumerate(heights, 1)) + "V50Z")
        for colour, side in (("light", min), ("dark", max))
    )
    marks = [(move, f"M{ply + 0.5} {heights[ply]}h.001") for ply, move in enumerate(moves)]
    squares = "".join(mark for move, mark in marks if "x" in move)
    raises = "".join(mark for move, mark in marks if "-" in move and "x" not in move)
    return LeadGraph(width, areas, squares, raises)
