"""A hint in words."""

from typing import NamedTuple

from app.access import Shown
from app.web.room.views.players import short_name
from pylos.judging.hints import why_to_play
from pylos.text import Text, joined

_WITHOUT_A_CELL = {"tomb": Text("Try discarding a sphere."), "fill": Text("Try filling the level.")}


class Tip(NamedTuple):
    move: str
    words: Text


def tip_for(room: Shown, move: str) -> Tip:
    why = why_to_play(room.history, move, short_name(room, (room.turn + 1) % room.game.seats))
    return Tip(move, joined(_WITHOUT_A_CELL.get(move, Text("Try the move in blue.")), why))
