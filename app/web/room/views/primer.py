"""The game's ideas as small pictures, for somebody who has been invited and may never have seen it."""

from functools import cache
from typing import NamedTuple

from markupsafe import Markup

from app.web.board.camera import SHOWCASE, Camera, Projection
from app.web.board.showpieces import SHOWPIECE, STRATOSPHERE_SHOWPIECE, showing_choices
from app.web.board.view import BoardView
from app.web.http.rendering import macros
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.rules.pylos import RULE_SETS
from pylos.text import Text

# The smallest board keeps its spheres large enough to see in a small picture.
_SMALL = game_of(size=3)
_WON = "1a1 1b1 1b2 1a2 1c1 1c2 1c3 1b3 1a3 2a1 2b1 2a2 2b2 3a1"


class Idea(NamedTuple):
    board: BoardView
    words: Text
    arrows: Markup = Markup()


class Primer(NamedTuple):
    pyramid: BoardView
    ideas: tuple[Idea, ...]

    @property
    def projections(self) -> list[Projection]:
        return [board.projection for board in (self.pyramid, *(idea.board for idea in self.ideas))]


def _arrow(board: BoardView, source: str, target: str) -> Markup:
    start, end = (board.projection.points[_SMALL.pyramid.cell_named[cell]] for cell in (source, target))
    return Markup(macros("en", "board/parts.html").arrow(start, end))


@cache
def primer_for(rules: str | None) -> Primer:
    """`rules` is `None` for Strat-O-Sphere."""
    top = Idea(BoardView(History.of(_SMALL, _WON.split()), SHOWCASE), Text("Reach the top to win"))
    if rules is None:
        game = game_of("stratosphere")
        connected = showing_choices(game, "1c3 1e2 1e5 1b5 1c4 1e3 1d5 1a5")
        hemmed_in = showing_choices(game, "1a1 1b1 1b2 1a3 1a2 1c1 1c2 1b3")
        return Primer(
            STRATOSPHERE_SHOWPIECE,
            (
                top,
                Idea(connected, Text("Stay next to your colour")),
                Idea(hemmed_in, Text("If you can't, you fill the level")),
            ),
        )
    raised = BoardView(History.of(_SMALL, "1a1 1b2 1c2 1c3 1b3 1c1 1a1-2b2".split()), SHOWCASE)
    square = BoardView(History.of(_SMALL, "1a1 1c3 1a2 1c1 1b1 1b3 1b2".split()), Camera())
    ideas = [top, Idea(raised, Text("Raise a sphere to save one"), _arrow(raised, "1a1", "2b2"))]
    if RULE_SETS[rules].squares:
        ideas.append(Idea(square, Text("Make a square to take two back")))
    return Primer(SHOWPIECE, tuple(ideas))
