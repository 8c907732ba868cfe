"""The book of outcomes: who wins each 4×4 position with few spheres on the board, but not how soon.

A file is an xz stream of three NumPy arrays: the shapes, in a table's order; a bit for each of their
colourings, set if the mover wins; and the same for draws. scripts/make_book.py writes it.
"""

import lzma
import zlib
from functools import cache
from io import BytesIO
from pathlib import Path
from typing import Any, cast

import numpy as np
from numpy.lib.format import read_array, read_array_header_1_0, read_magic
from numpy.typing import NDArray

from pylos.computer.solver.shapes import WORD, shapes_of
from pylos.rules.game import Position

MOST_SPHERES = {"basic": 12, "classic": 14, "expert": 12}
LEADS = range(-4, 4)
"""How many more spheres the mover may have on the board. Beyond these, the search is hardly ever wrong."""


def path_of(rules: str) -> Path:
    return Path(__file__).with_name(f"outcomes-{rules}.xz")


def outcome_of(rules: str, position: Position) -> int | None:
    """Returns 1 if the mover wins, -1 if they lose and 0 for a draw, or `None` out of the book."""
    mine, theirs = position.spheres[position.turn], position.spheres[1 - position.turn]
    if (mine | theirs).bit_count() > MOST_SPHERES[
        rules
    ] or mine.bit_count() - theirs.bit_count() not in LEADS:
        return None
    shape, index = shapes_of(4).locate(mine, theirs)
    wins, draws = (zlib.decompress(bits[shape])[index >> 3] >> (index & 7) & 1 for bits in _book(rules))
    return 1 if wins else 0 if draws else -1


@cache
def _book(rules: str) -> list[dict[int, bytes]]:
    """Returns the wins and the draws. Each shape's bits stay compressed, since they would take 40 MB."""
    book = []
    with lzma.open(path_of(rules)) as file:
        sizes = {
            shape: WORD * shapes_of(4).words_in(shape) // 8 for shape in read_array(cast(Any, file)).tolist()
        }
        for _ in ("wins", "draws"):
            read_magic(cast(Any, file))
            read_array_header_1_0(cast(Any, file))
            book.append({shape: zlib.compress(file.read(size), 1) for shape, size in sizes.items()})
    return book


def write_outcomes(rules: str, shapes: list[int], wins: NDArray[np.bool_], draws: NDArray[np.bool_]) -> None:
    file = BytesIO()
    np.save(file, np.array(shapes, np.int64))
    for bits in (wins, draws):
        np.save(file, np.packbits(bits, bitorder="little"))
    path_of(rules).write_bytes(lzma.compress(file.getvalue(), preset=6 | lzma.PRESET_EXTREME))
