"""Fixed positions that show what the game looks like."""

from app.web.board.camera import SHOWCASE, Camera
from app.web.board.view import BoardView
from pylos.rules.family import game_of
from pylos.rules.game import Game
from pylos.rules.history import History
from pylos.rules.taps import PartialTurn

_NEARLY_BUILT = "1a4 1b4 1b3 1a3 1c4 1c3 1b2 1a2 1c2 1d4 1d3 2a3 2b3 1d2 2b2 2a2 2c3 1a1 1b1 3a2 1d1 2c2"
SHOWPIECE = BoardView(History.of(game_of(), _NEARLY_BUILT.split()), SHOWCASE, last_turn=False)
_FOUR_COLOURS = (
    "1f1 1f2 1c2 1e1 fill 1e2 fill 2e1 2e2 2e3 2d1 2d2 2b1 2c1 2c2 2a1 fill 3d1 3d2 3a2 3b1 3c2 3d3 3b2 "
    "3a1 3b4 3c1 3c3 3b3 3c4 3a3 3d4 3a4 4b2 4a1 4b3 4c1 4c2 4a3 4a2 4b1 fill 5a1 5a2 5b1"
)
STRATOSPHERE_SHOWPIECE = BoardView(
    History.of(game_of("stratosphere"), _FOUR_COLOURS.split()), SHOWCASE, last_turn=False
)


def showing_choices(game: Game, moves: str, *taps: str) -> BoardView:
    history = History.of(game, moves.split())
    return BoardView(history, Camera(), turn=PartialTurn(game, history.position).after(taps), last_turn=False)
