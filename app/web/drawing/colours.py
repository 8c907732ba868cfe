from app.rooms.room import Room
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


def colour_name(game: Game, seat: int) -> Text:
    return NAMES[game.colours[seat]]


def player_name(room: Room, seat: int) -> Text:
    player = room.players[seat]
    if player and player.level:
        return Text("Computer (level %(n)s)", n=player.level)
    return Text("%(name)s", name=player.name) if player and player.name else colour_name(room.game, seat)
