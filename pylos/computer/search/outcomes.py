"""The book of outcomes: who wins each 4×4 position with few spheres on the board, but not how soon.

A file is an xz stream of three NumPy arrays: the shapes, in a table's order; a bit for each of their
colourings, set if the mover wins; and the same for draws. scripts/make_book.py writes it.
"""

import lzma
from functools import cache
from io import BytesIO
from itertools import accumulate
from pathlib import Path
from typing import Any, NamedTuple, cast

import numpy as np
from numpy.lib.format import read_array
from numpy.typing import NDArray

from pylos.computer.solver.shapes import WORD, shapes_of
from pylos.rules.game import Position

MOST_SPHERES = {"basic": 12, "classic": 14, "expert": 12}
LEADS = range(-4, 4)
"""How many more spheres the mover may have on the board. Beyond these, the search is hardly ever wrong."""


class _Book(NamedTuple):
    starts: dict[int, int]
    wins: NDArray[np.uint8]
    with_draws: NDArray[np.intp]
    draws: NDArray[np.uint8]
    """Draws are few, so only the bytes that have one are kept. `with_draws` says which those are."""


def path_of(rules: str) -> Path:
    return Path(__file__).with_name(f"outcomes-{rules}.xz")


def outcome_of(rules: str, position: Position) -> int | None:
    """Returns 1 if the mover wins, -1 if they lose and 0 for a draw, or `None` out of the book."""
    mine, theirs = position.spheres[position.turn], position.spheres[1 - position.turn]
    if (mine | theirs).bit_count() > MOST_SPHERES[
        rules
    ] or mine.bit_count() - theirs.bit_count() not in LEADS:
        return None
    (starts, wins, with_draws, draws), (shape, index) = _book(rules), shapes_of(4).locate(mine, theirs)
    at = starts[shape] + index
    if wins[at >> 3] >> (at & 7) & 1:
        return 1
    slot = int(np.searchsorted(with_draws, at >> 3))
    return 0 if at >> 3 in with_draws[slot : slot + 1] and draws[slot] >> (at & 7) & 1 else -1


@cache
def _book(rules: str) -> _Book:
    with lzma.open(path_of(rules)) as file:
        shapes, wins, draws = (read_array(cast(Any, file)) for _ in range(3))
    starts = accumulate((WORD * shapes_of(4).words_in(shape) for shape in shapes.tolist()), initial=0)
    kept = np.flatnonzero(draws)
    return _Book(dict(zip(shapes.tolist(), starts, strict=False)), wins, kept, draws[kept])


def write_outcomes(rules: str, shapes: list[int], wins: NDArray[np.bool_], draws: NDArray[np.bool_]) -> None:
    file = BytesIO()
    np.save(file, np.array(shapes, np.int64))
    for bits in (wins, draws):
        np.save(file, np.packbits(bits, bitorder="little"))
    path_of(rules).write_bytes(lzma.compress(file.getvalue(), preset=6 | lzma.PRESET_EXTREME))
