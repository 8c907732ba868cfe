from pylos.rules.game import Game
from pylos.text import Text

NAMES = {
    "light": Text("Light"),
    "dark": Text("Dark"),
    "white": Text("White"),
    "black": Text("Black"),
    "blue": Text("Blue"),
    "orange": Text("Orange"),
}


def colour_name(game: Game, seat: int) -> Text:
    return NAMES[game.colours[seat]]
