"""The outlines of squares and lines: those that were made, that can be made, and that the coach warns of."""

from functools import lru_cache
from typing import NamedTuple

from markupsafe import Markup

from app.web.board.camera import Projection
from app.web.http.rendering import macros
from pylos.rules.chances import squares_in_reach
from pylos.rules.game import Step
from pylos.rules.taps import PartialTurn


class Outlined(NamedTuple):
    cells: int
    kind: str
    """It is `made`, `hidden` until a tap makes it, or `threat`."""
    made_by: int | None = None
    """The cell whose tap would make it."""


def outlined(
    last: tuple[int, ...], turn: PartialTurn | None, threats: tuple[int, ...]
) -> tuple[Outlined, ...]:
    """A page has the outline of every square that its player can make, so that a tap shows it at once."""
    found = [Outlined(cells, "hidden" if turn and turn.target is not None else "made") for cells in last]
    if turn and turn.plan.take_backs:
        made = turn.game.squares_made(turn.position, Step(turn.source, turn.target))
        reach = squares_in_reach(turn.game, turn.position)
        found += [
            Outlined(cells, "made" if cells in made else "hidden", cell) for cells, cell in reach.items()
        ]
    return (*found, *[Outlined(cells, "threat") for cells in threats])


@lru_cache(maxsize=1024)
def drawn_outlines(projection: Projection, shown: tuple[Outlined, ...], hooks: bool = True) -> Markup:
    outline, names = macros("en", "board/parts.html").outline, projection.names
    return Markup().join(
        outline(projection.outline(cells), kind, None if made_by is None else names[made_by], hooks)
        for cells, kind, made_by in shown
        if hooks or kind != "hidden"
    )
