"""The pictures on the rules page."""

from functools import cache

from app.web.board.camera import SHOWCASE
from app.web.board.showpieces import showing_choices
from app.web.board.view import BoardView
from app.web.study.lessons.pylos import PYLOS
from pylos.rules.family import game_of
from pylos.rules.history import History

_STRATOSPHERE_OPENING = "1b2 1e2 1e5 1b5 1c2 1e3 1d5 1b4 1c3 1d3 1d4 1c4"
_HEMMED_IN = "1a1 1b1 1b2 1a3 1a2 1c1 1c2 1b3"


@cache
def diagrams() -> dict[str, BoardView]:
    pylos, stratosphere = game_of(), game_of("stratosphere")
    tasks = PYLOS.tasks
    return {
        "pyramid": BoardView(
            History.of(pylos, [*tasks[-1].opening.split(), "4a1"]), SHOWCASE, last_turn=False
        ),
        "place": showing_choices(pylos, tasks[1].opening),
        "raise": showing_choices(pylos, tasks[2].opening, "1a1"),
        "square": showing_choices(pylos, tasks[3].opening, "1c3"),
        "line": showing_choices(game_of(rules="expert"), "1a2 1a4 1b2 1c4 1c2 1d1", "1d2"),
        "sideways": showing_choices(game_of(sideways=True), "1a2 1b2 1b3 1a3 1c2 1c3 2a2 1d1", "2a2"),
        "connected": showing_choices(stratosphere, _STRATOSPHERE_OPENING),
        "fill": showing_choices(stratosphere, _HEMMED_IN),
    }
