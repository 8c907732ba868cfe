"""The opening book: exact values for the first plies of 4×4 `classic`, shipped so they need no table.

The file is one zlib stream. It holds each position's key as the 8-byte difference from the previous key,
and then each position's value as one byte, as in a table. scripts/make_book.py writes it.
"""

import struct
import zlib
from array import array
from bisect import bisect_left
from collections.abc import Mapping
from functools import cache
from itertools import accumulate, pairwise
from pathlib import Path

from pylos.computer.solver.shapes import shapes_of
from pylos.computer.solver.table_file import DRAW
from pylos.computer.tables import DRAWN, Value
from pylos.rules.game import Position, Setup

BOOK = Path(__file__).with_name("book.bin")
SETUP = Setup("pylos", 4, "classic", False)
PLIES = 8


def key_of(position: Position) -> int:
    """Returns a key that is the same under rotation and reflection, and whichever colour is to move."""
    mine, theirs, transformed = (
        position.spheres[position.turn],
        position.spheres[1 - position.turn],
        shapes_of(4).transformed,
    )
    return min(transformed(mine, symmetry) << 30 | transformed(theirs, symmetry) for symmetry in range(8))


def value_in_book(position: Position) -> Value | None:
    if position.occupied.bit_count() > PLIES:
        return None
    (keys, plies), key = entries(), key_of(position)
    at = bisect_left(keys, key)
    if at == len(keys) or keys[at] != key:
        return None
    return DRAWN if plies[at] == DRAW else Value.after(plies[at])


@cache
def entries() -> tuple["array[int]", bytes]:
    data = zlib.decompress(BOOK.read_bytes())
    count = len(data) // 9
    return array("Q", accumulate(struct.unpack_from(f"<{count}Q", data))), data[8 * count :]


def write_book(values: Mapping[int, Value]) -> None:
    keys = sorted(values)
    steps = struct.pack(f"<{len(keys)}Q", *(after - before for before, after in pairwise([0, *keys])))
    plies = bytes(DRAW if (left := values[key].plies) is None else left for key in keys)
    BOOK.write_bytes(zlib.compress(steps + plies, 9))
