"""The moves as links. They are built without a template, since a game can have 2,000."""

from functools import cache

from markupsafe import Markup, escape

from app.web.room.views.audience import Viewpoint
from pylos.rules.history import History


def links(history: History, viewpoint: Viewpoint, after: int = 0) -> Markup:
    """An `<i>` opens each round. A move's class is its column, which leaves a gap for a skipped seat."""
    address, drawn = _address(viewpoint), []
    for index in range(after, history.ply):
        seat = history.mover(index)
        if history.opens_a_round(index):
            drawn.append("<i></i>")
        drawn.append(f'<a class="by-{seat}" href="{address}{index + 1}">{history.moves[index]}</a> ')
    return Markup("".join(drawn))


@cache
def _address(viewpoint: Viewpoint) -> str:
    return str(escape(viewpoint.query(ply="")))
