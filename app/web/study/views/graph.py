"""A game's course as a graph, 100 high and one wide for each move."""

from collections.abc import Mapping
from itertools import accumulate
from math import ceil
from typing import NamedTuple

from pylos.computer.evaluations import Look
from pylos.rules.game import Position
from pylos.rules.history import History
from pylos.text import Text


class Graph(NamedTuple):
    areas: list[tuple[str, str]]
    """Each colour's area as an SVG path, in the order of drawing."""
    caption: Text


def graph_of(game: History, looks: Mapping[int, Look]) -> Graph | None:
    if not game.ply:
        return None
    if game.game.duel:
        return _lead_in_spheres(game)
    return _chances(game, looks) if looks else None


def _lead(position: Position) -> float:
    """Light's lead in spheres. With equal savings Light runs out first, and so is half a sphere behind."""
    return position.reserves[0] - position.reserves[1] + position.turn - 0.5


def _lead_in_spheres(game: History) -> Graph:
    leads = [_lead(position) for position in game.positions[1:]]
    scale = 46 / max(2, ceil(max(map(abs, leads))))
    areas = [
        (
            colour,
            "M0 50"
            + "".join(f"V{50 - scale * side(0, lead):.0f}H{ply}" for ply, lead in enumerate(leads, 1))
            + "V50Z",
        )
        for colour, side in zip(game.game.colours, (max, min), strict=True)
    ]
    return Graph(areas, Text("Who is ahead in spheres: Light above the line, Dark below."))


def _chances(game: History, looks: Mapping[int, Look]) -> Graph:
    first, last = min(looks), max(looks)
    stacked = [list(accumulate(looks[min(last, max(first, ply))].chances)) for ply in range(game.ply + 1)]
    edges = [
        "".join(f"L{ply} {100 - 100 * tops[seat]:.0f}" for ply, tops in enumerate(stacked))
        for seat in range(game.game.seats)
    ]
    areas = [(colour, f"M0 100{edge}V100Z") for colour, edge in zip(game.game.colours, edges, strict=True)]
    return Graph(areas[::-1], Text("Each colour's chance to win, by the computer's estimate."))
