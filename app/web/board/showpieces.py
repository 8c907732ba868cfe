"""Fixed positions that show what the game looks like."""

from app.rules.family import game_of
from app.rules.game import Game
from app.rules.history import History
from app.rules.taps import PartialTurn
from app.web.board.camera import SHOWCASE, Camera
from app.web.board.view import BoardView

_NEARLY_BUILT = "1a4 1b4 1b3 1a3 1c4 1c3 1b2 1a2 1c2 1d4 1d3 2a3 2b3 1d2 2b2 2a2 2c3 1a1 1b1 3a2 1d1 2c2"
SHOWPIECE = BoardView(History.of(game_of(), _NEARLY_BUILT.split()), SHOWCASE, last_turn=False)


def showing_choices(game: Game, moves: str, *taps: str) -> BoardView:
    history = History.of(game, moves.split())
    return BoardView(history, Camera(), turn=PartialTurn(game, history.position).after(taps), last_turn=False)
