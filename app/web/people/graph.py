"""A rating or a step over time, as the points of an SVG."""

from collections.abc import Sequence
from typing import NamedTuple

from app.people.ratings import Rating

GAMES_SHOWN = 50
WIDTH, HEIGHT, MARGIN = 300, 80, 6


class Graph(NamedTuple):
    points: list[tuple[float, float]]
    low: int
    high: int


def rating_graph(curve: list[float]) -> Graph:
    """A curve that shows every game begins at the starting rating."""
    return graph_of([Rating().value, *curve] if len(curve) < GAMES_SHOWN else curve)


def graph_of(values: Sequence[float]) -> Graph:
    low, high = min(values), max(values)
    across, down = (WIDTH - 2 * MARGIN) / (len(values) - 1), (HEIGHT - 2 * MARGIN) / max(1, high - low)
    points = [
        (round(MARGIN + index * across, 1), round(MARGIN + (high - value) * down, 1))
        for index, value in enumerate(values)
    ]
    return Graph(points, round(low), round(high))
