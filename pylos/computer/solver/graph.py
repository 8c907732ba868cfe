"""The shapes (see shapes.py) and the links between them, as arrays for the compiled sweep."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from pylos.computer.solver.shapes import WORD, Shapes, shapes_of
from pylos.rules.pylos import Pylos
from pylos.rules.pyramid import cells_in

Numbers = NDArray[np.int64]
Words = NDArray[np.uint32]
CHUNK = 4096
APEX = -1
SWAP_COLOURS = 8


class ShapeGraph(NamedTuple):
    shapes: Numbers
    starts: Numbers
    """The index of each shape's first word, followed by the total number of words."""
    links: Numbers
    """Rows of (cell, shape, symmetry). Adding or removing the cell, then the symmetry, gives the shape."""
    link_starts: Numbers
    """The additions to shape `s` start at the link in entry `2s`, and its removals at entry `2s + 1`."""
    chunks: Numbers
    """Rows of (shape, first word, words). Each is a unit of work small enough for the CPU's cache."""
    symmetries: Numbers
    shuffles: Words
    """Lookup tables, by symmetry and byte, that reorder a neighbour's word. The last swaps the colours."""
    slots: Numbers
    """For each inner cell, its bit in an offset within a word. An outer cell has -1."""
    mine_at: Words
    """For each slot, a mask of the offsets in a word at which it holds the mover's sphere."""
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
