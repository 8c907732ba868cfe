"""Holds each position's value byte in memory while solving, as the table's compressed blocks.

The sweep writes each byte once and never reads it. So each ply's results are buffered as bits, and are
merged into the blocks only when the buffer is large enough.
"""

import threading
import zlib
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pylos.computer.solver import sweep
from pylos.computer.solver.graph import Words
from pylos.computer.solver.shapes import WORD
from pylos.computer.solver.table_file import BLOCK, DRAW

STRIPE = 64 * BLOCK // WORD
"""The length of a stripe, in words."""
WAITING_PER_POSITION = 0.08
"""The size of the buffer, in bytes for each position."""


class Decided(NamedTuple):
    ply: int
    first: int
    changed: NDArray[np.uint8]
    """One bit for each word from `first` on, set if the word has a newly decided position."""
    bits: Words
    """The newly decided positions in each of those words."""


class Stripe:
    """A run of blocks that are decompressed together."""

    def __init__(self, first: int, words: int) -> None:
        self.first, self.words = first, words
        self._blocks: Sequence[bytes] = ()
        self._waiting: list[Decided] = []
        self._lock = threading.Lock()

    def record(self, ply: int, first: int, newly: Words) -> None:
        changed = newly != 0
        with self._lock:
            self._waiting.append(Decided(ply, first - self.first, np.packbits(changed), newly[changed]))
            waiting = sum(each.changed.nbytes + each.bits.nbytes for each in self._waiting)
            if waiting > WAITING_PER_POSITION * self.words * WORD:
                self.blocks()

    def blocks(self) -> Sequence[bytes]:
        if self._waiting or not self._blocks:
            plies = self._inflated()
            for decided in self._waiting:
                sweep.write_plies(plies, *decided)
            self._blocks = [
                zlib.compress(plies[at : at + BLOCK].data, 1) for at in range(0, len(plies), BLOCK)
            ]
            self._waiting = []
        return self._blocks

    def resume(self, blocks: Sequence[bytes], done: int, lost: Words, won: Words) -> None:
        self._blocks = blocks
        sweep.restore_bits(self._inflated(), done, lost[self.first :], won[self.first :])

    def _inflated(self) -> sweep.Plies:
        plies = np.full(self.words * WORD, DRAW, np.uint8)
        for number, block in enumerate(self._blocks):
            plies[number * BLOCK : (number + 1) * BLOCK] = np.frombuffer(zlib.decompress(block), np.uint8)
        return plies


def stripes_of(words: int) -> list[Stripe]:
    return [Stripe(first, min(STRIPE, words - first)) for first in range(0, words, STRIPE)]


def record(stripes: list[Stripe], ply: int, first: int, newly: Words) -> None:
    """Records the positions decided at `ply`. `newly` holds their bits, from the word `first` on."""
    end = first + len(newly)
    for stripe in stripes[first // STRIPE : (end - 1) // STRIPE + 1]:
        start = max(first, stripe.first)
        if (part := newly[start - first : stripe.first + stripe.words - first]).any():
            stripe.record(ply, start, part)
