"""The fields of a board's form: the taps so far, and then one more tap, typed text or a whole move."""

import re

from pydantic import BaseModel

from pylos.records.cleanup import normalize
from pylos.rules.game import Game, Position
from pylos.rules.notation import read_cell
from pylos.rules.taps import DONE, PartialTurn

TAPS_HEADER = "pylos-taps"
"""A response that played no move uses this header for the taps that the page should show."""


class Taps(BaseModel):
    taps: str = ""
    tap: str | None = None
    typed: str | None = None
    move: str | None = None

    def turn_so_far(self, game: Game, position: Position) -> PartialTurn:
        return PartialTurn(game, position).after(self.taps.split())

    def apply_to(self, turn: PartialTurn) -> PartialTurn:
        if self.move is not None:
            return _whole(turn, self.move)
        if self.typed is not None:
            return _typed(turn, self.typed)
        return turn if self.tap is None else turn.after([self.tap])


def _whole(turn: PartialTurn, move: str) -> PartialTurn:
    return turn._replace(move=turn.game.play(turn.position, move).move)


def _typed(turn: PartialTurn, typed: str) -> PartialTurn:
    """Applies typed text. One cell counts as a tap, and a move typed from its start replaces the taps."""
    text = normalize(typed).replace(" ", "-" if turn.target is None else "x")
    if not re.search("[-x]", text.removeprefix("x")):
        return turn.after([text.removeprefix("x") or DONE])
    if "-" not in text and not (turn.taps and text.startswith(turn.taps[0])):
        text = turn.notation + text.removeprefix("x")
    if "x" in text and not text.endswith("x"):
        return _whole(turn, text)
    taps = re.split("[-x]", text.removesuffix("x").removesuffix("-"))
    if "-" in text:
        turn.game.check_lift(turn.position, read_cell(turn.game.pyramid, taps[0]))
    return PartialTurn(turn.game, turn.position).after(taps)
