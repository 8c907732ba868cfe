"""Reading and writing moves: `1b2`, `1a1-2b2`, `1d4-2b2x2b2x1b2`."""

import re
from typing import NamedTuple

from pylos.refusals import Malformed
from pylos.rules.pyramid import Pyramid
from pylos.text import Text, quoted

CELL = "[0-9][a-wyz][0-9]"
_MOVE = re.compile(f"(?:({CELL})-)?({CELL})((?:x{CELL})*)")


class Move(NamedTuple):
    source: int | None
    target: int
    taken: tuple[int, ...] = ()


def read_cell(pyramid: Pyramid, name: str) -> int:
    cell = pyramid.cell_named.get(name)
    if cell is None:
        raise Malformed("no_such_cell", Text("There is no cell %(cell)s on this board.", cell=quoted(name)))
    return cell


def read_move(pyramid: Pyramid, text: str) -> Move:
    """Parses a move, and keeps its take-backs in the order typed."""
    match = _MOVE.fullmatch(text.strip().lower())
    if not match:
        raise Malformed(
            "malformed_move",
            Text("%(move)s is not a move. Moves look like 1b2, 1a1-2b2 or 1b2x1a1.", move=quoted(text)),
        )
    source, target, taken = match.groups()
    return Move(
        read_cell(pyramid, source) if source else None,
        read_cell(pyramid, target),
        tuple(read_cell(pyramid, name) for name in taken.split("x")[1:]) if taken else (),
    )


def sort_take_backs(pyramid: Pyramid, move: Move) -> Move:
    """Puts higher take-backs first, as the notation does. A sphere is then freed before it is taken."""
    if len(move.taken) < 2:
        return move
    return move._replace(taken=tuple(sorted(move.taken, key=lambda c: (-pyramid.coordinates[c].level, c))))


def write_move(pyramid: Pyramid, move: Move) -> str:
    names = pyramid.names
    text = names[move.target] if move.source is None else f"{names[move.source]}-{names[move.target]}"
    for cell in move.taken:
        text += f"x{names[cell]}"
    return text
