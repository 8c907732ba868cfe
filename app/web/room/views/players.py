"""The players, as the bars beside the board name them."""

from typing import NamedTuple

from app.rooms import rematch
from app.rooms.room import Room
from app.text import Text
from app.web.board.colours import colour_name

# A longer name would push the rest of a sentence out of its box on a phone.
_SHORT_NAME = 14


class NamePlate(NamedTuple):
    seat: int
    colour: str
    colour_name: Text
    name: Text | None
    """`None` for somebody who gave none."""
    kind: str = ""
    """`vacant` or `computer`, unless it is a person."""
    is_you: bool = False
    score: str | None = None


def player_name(room: Room, seat: int) -> Text:
    player = room.players[seat]
    if player and player.level:
        return Text("Computer (level %(n)s)", n=player.level)
    return Text("%(name)s", name=player.name) if player and player.name else colour_name(room.game, seat)


def short_name(room: Room, seat: int) -> Text:
    player = room.players[seat]
    fits = player and len(player.name) <= _SHORT_NAME
    return player_name(room, seat) if fits else colour_name(room.game, seat)


def name_plates(room: Room, seats: tuple[int, ...]) -> list[NamePlate]:
    scores = rematch.scores(room) if room.prequel or room.sequel else None
    return [
        NamePlate(
            seat,
            room.game.colours[seat],
            colour_name(room.game, seat),
            player_name(room, seat) if player and player.name else None,
            "vacant" if not player else "computer" if player.level else "",
            seat in seats,
            points(scores[seat]) if scores else None,
        )
        for seat, player in enumerate(room.players)
    ]


def far_and_near(count: int, seats: tuple[int, ...]) -> tuple[list[int], list[int]]:
    """The seats beyond the board and before it, where the viewer's own is."""
    first = seats[0] if seats else 0
    in_turn = [(first + ahead) % count for ahead in range(count)]
    half = count // 2
    return in_turn[1 : half + 1], [first, *in_turn[half + 1 :]]


def points(score: float) -> str:
    return f"{int(score) or ''}½" if score % 1 else str(int(score))
