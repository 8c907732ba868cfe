"""The shapes and the steps between them, as arrays for the compiled sweep."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from app.computer.solver.shapes import WORD, Shapes, shapes_of
from app.rules.pylos import Pylos
from app.rules.pyramid import cells_in

Numbers = NDArray[np.int64]
Words = NDArray[np.uint32]
CHUNK = 4096
APEX = -1
SWAP_COLOURS = 8


class ShapeGraph(NamedTuple):
    shapes: Numbers
    starts: Numbers
    """Each shape's first word, and at the end the number of words."""
    links: Numbers
    """Rows of (cell, shape, symmetry): add or remove the cell, apply the symmetry, and it is that shape."""
    link_starts: Numbers
    """Shape `s` has its additions from row `2s`, and its removals from row `2s + 1`."""
    chunks: Numbers
    """Rows of (shape, first word, words): the pieces of work, each small enough to stay in the cache."""
    symmetries: Numbers
    shuffles: Words
    """By symmetry, byte and its value: what a neighbour's word means here. The last swaps the colours."""
    slots: Numbers
    """For each cell, its bit in a place within a word, or -1 if it is an outer cell."""
    mine_at: Words
    """For each slot, the places in a word at which it holds the mover's sphere."""
    levels: Numbers
    patterns: Numbers
    """For each cell, the squares and lines through it that earn a take-back, padded with zeros."""
    outer: int
    each: int


def graph_of(game: Pylos) -> ShapeGraph:
    pyramid, shapes = game.pyramid, shapes_of(game.setup.size)
    kept = shapes.kept()
    numbers = {shape: number for number, shape in enumerate(kept)} | {pyramid.all_cells: APEX}
    links: list[tuple[int, int, int]] = []
    link_starts = [0]
    for shape in kept:
        for cells in (pyramid.open_cells(shape), pyramid.free_spheres(shape, shape)):
            for cell in cells_in(cells):
                neighbour, symmetry = shapes.smallest(shape ^ 1 << cell)
                links.append((cell, numbers[neighbour], symmetry))
            link_starts.append(len(links))
    sizes = [shapes.words_in(shape) for shape in kept]
    slots = [
        shapes.inner.index(cell) if cell in shapes.inner else -1 for cell in range(len(pyramid.coordinates))
    ]
    return ShapeGraph(
        shapes=np.array(kept),
        starts=np.cumsum([0, *sizes]),
        links=np.array(links),
        link_starts=np.array(link_starts),
        chunks=np.array(
            [(s, at, min(CHUNK, size)) for s, size in enumerate(sizes) for at in range(0, size, CHUNK)]
        ),
        symmetries=np.array(shapes.symmetries),
        shuffles=_shuffles(shapes, slots),
        slots=np.array(slots),
        mine_at=np.array(
            [sum(1 << at for at in range(WORD) if at >> slot & 1) for slot in range(5)], np.uint32
        ),
        levels=np.array([at.level for at in pyramid.coordinates]),
        patterns=np.array([[*patterns, *[0] * 6][:6] for patterns in game.patterns]),
        outer=shapes.outer,
        each=game.start.reserves[0],
    )


def _shuffles(shapes: Shapes, slots: list[int]) -> Words:
    sources = [
        [sum(1 << slots[images[shapes.inner[slot]]] for slot in cells_in(offset)) for offset in range(WORD)]
        for images in shapes.symmetries
    ]
    sources.append([WORD - 1 - offset for offset in range(WORD)])
    shuffles = np.zeros((len(sources), 4, 256), np.uint32)
    for shuffle, source_of in zip(shuffles, sources, strict=True):
        for offset, source in enumerate(source_of):
            shuffle[source // 8] |= (np.arange(256, dtype=np.uint32) >> source % 8 & 1) << offset
    return shuffles
