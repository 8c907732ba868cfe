"""The geometry of a pyramid.

Cells are numbered by level, then column, then row. A set of cells is an int with one bit for each.
"""

from collections.abc import Iterable, Iterator
from functools import cache
from typing import NamedTuple

COLUMNS = "abcdefgh"


class Coordinates(NamedTuple):
    """A cell's level, column and row, each counted from 0."""

    level: int
    column: int
    row: int


def cells_in(mask: int) -> Iterator[int]:
    while mask:
        lowest = mask & -mask
        yield lowest.bit_length() - 1
        mask ^= lowest


def sphere_count(size: int) -> int:
    return size * (size + 1) * (2 * size + 1) // 6


class Pyramid:
    def __init__(self, size: int) -> None:
        self.size = size
        self.coordinates = tuple(
            Coordinates(level, column, row)
            for level in range(size)
            for column in range(size - level)
            for row in range(size - level)
        )
        self._cell_at = {at: cell for cell, at in enumerate(self.coordinates)}
        self.names = tuple(
            f"{level + 1}{COLUMNS[column]}{row + 1}" for level, column, row in self.coordinates
        )
        self.cell_named = {name: cell for cell, name in enumerate(self.names)}
        self.apex = len(self.coordinates) - 1
        self.all_cells = (1 << len(self.coordinates)) - 1
        self.levels = tuple(
            self._mask(p for p in self.coordinates if p.level == level) for level in range(size)
        )
        self.under = tuple(self._block(level - 1, column, row) for level, column, row in self.coordinates)
        self.over = tuple(
            self._block(level + 1, column - 1, row - 1) for level, column, row in self.coordinates
        )
        self.beside = tuple(
            self._mask(Coordinates(level, column + x, row + y) for x, y in ((-1, 0), (1, 0), (0, -1), (0, 1)))
            for level, column, row in self.coordinates
        )
        # Every 2×2 square is the support of the cell above it.
        self.squares = tuple(tuple(self.under[top] for top in cells_in(over)) for over in self.over)
        self.lines = tuple(self._lines_through(at) for at in self.coordinates)
        self._supports = tuple((1 << cell, under) for cell, under in enumerate(self.under) if under)

    def open_cells(self, occupied: int) -> int:
        supported = self.levels[0]
        for bit, under in self._supports:
            if occupied & under == under:
                supported |= bit
        return supported & ~occupied

    def free_spheres(self, spheres: int, occupied: int) -> int:
        for cell in cells_in(occupied & ~self.levels[0]):
            spheres &= ~self.under[cell]
        return spheres

    def is_a_square(self, cells: int) -> bool:
        return cells in self.under

    def _mask(self, coordinates: Iterable[Coordinates]) -> int:
        return sum(1 << self._cell_at[at] for at in coordinates if at in self._cell_at)

    def _block(self, level: int, column: int, row: int) -> int:
        return self._mask(Coordinates(level, column + x, row + y) for x in (0, 1) for y in (0, 1))

    def _lines_through(self, at: Coordinates) -> tuple[int, ...]:
        width = self.size - at.level
        if width < 3:
            return ()
        return (
            self._mask(at._replace(row=row) for row in range(width)),
            self._mask(at._replace(column=column) for column in range(width)),
        )


@cache
def pyramid_of(size: int) -> Pyramid:
    return Pyramid(size)
