"""A game's course as a graph, 100 high and one wide for each move."""

from collections.abc import Mapping
from itertools import accumulate
from typing import NamedTuple

from app.web.board.lead import LeadGraph, lead_graph
from pylos.computer.evaluations import Look
from pylos.rules.history import History
from pylos.text import Text


class Graph(NamedTuple):
    areas: list[tuple[str, str]]
    """Each colour's area as an SVG path, in the order of drawing."""
    caption: Text
    lead: LeadGraph | None = None


def graph_of(game: History, looks: Mapping[int, Look]) -> Graph | None:
    if not game.ply:
        return None
    if game.game.duel:
        caption = Text("Who is ahead in spheres: Light above the line, Dark below.")
        return Graph(list((lead := lead_graph(game)).areas), caption, lead)
    return _chances(game, looks) if looks else None


def _chances(game: History, looks: Mapping[int, Look]) -> Graph:
    first, last = min(looks), max(looks)
    stacked = [list(accumulate(looks[min(last, max(first, ply))].chances)) for ply in range(game.ply + 1)]
    edges = [
        "".join(f"L{ply} {100 - 100 * tops[seat]:.0f}" for ply, tops in enumerate(stacked))
        for seat in range(game.game.seats)
    ]
    areas = [(colour, f"M0 100{edge}V100Z") for colour, edge in zip(game.game.colours, edges, strict=True)]
    return Graph(areas[::-1], Text("Each colour's chance to win, by the computer's estimate."))
