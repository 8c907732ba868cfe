from app.rules.game import Game
from app.text import Text

NAMES = {
    "light": Text("Light"),
    "dark": Text("Dark"),
    "white": Text("White"),
    "black": Text("Black"),
    "blue": Text("Blue"),
    "orange": Text("Orange"),
}
_BY_SEATS = {2: ("light", "dark"), 4: ("white", "black", "blue", "orange")}


def colours_of(game: Game) -> tuple[str, ...]:
    return _BY_SEATS[game.seats]


def colour_name(game: Game, seat: int) -> Text:
    return NAMES[colours_of(game)[seat]]
