"""The pictures on the rules page."""

from functools import cache

from app.rules.family import game_of
from app.rules.game import Game
from app.rules.history import History
from app.rules.taps import PartialTurn
from app.web.board.camera import SHOWCASE, Camera
from app.web.board.view import BoardView
from app.web.study.lesson import TASKS

_STRATOSPHERE_OPENING = "1b2 1e2 1e5 1b5 1c2 1e3 1d5 1b4 1c3 1d3 1d4 1c4"
_HEMMED_IN = "1a1 1b1 1b2 1a3 1a2 1c1 1c2 1b3"


def _choices(game: Game, moves: str, *taps: str) -> BoardView:
    history = History.of(game, moves.split())
    return BoardView(history, Camera(), turn=PartialTurn(game, history.position).after(taps), last_turn=False)


@cache
def diagrams() -> dict[str, BoardView]:
    pylos, stratosphere = game_of(), game_of("stratosphere")
    return {
        "pyramid": BoardView(
            History.of(pylos, [*TASKS[-1].opening.split(), "4a1"]), SHOWCASE, last_turn=False
        ),
        "place": _choices(pylos, TASKS[1].opening),
        "raise": _choices(pylos, TASKS[2].opening, "1a1"),
        "square": _choices(pylos, TASKS[3].opening, "1c3"),
        "line": _choices(game_of(rules="expert"), "1a2 1a4 1b2 1c4 1c2 1d1", "1d2"),
        "sideways": _choices(game_of(sideways=True), "1a2 1b2 1b3 1a3 1c2 1c3 2a2 1d1", "2a2"),
        "connected": _choices(stratosphere, _STRATOSPHERE_OPENING),
        "fill": _choices(stratosphere, _HEMMED_IN),
    }
