"""Maps each position to its index in a table.

A position is a *shape*, the occupied cells, and a *colouring*, those that hold the mover's spheres. Of the
up to eight shapes that are rotations or reflections of each other, only the smallest is kept. Its colourings
are stored in words of 32: five *inner* cells choose the offset in a word, and the other occupied cells, the
*outer* ones, choose the word. Every symmetry maps the inner cells onto each other, so it moves whole words
and reorders each in the same way.
"""

from functools import cache

from pylos.rules.pyramid import Coordinates, cells_in, pyramid_of

_INNER = {3: ("1b2", "1a2", "1b1", "1b3", "1c2"), 4: ("1b2", "1b3", "1c2", "1c3", "2b2")}
SIZES = tuple(_INNER)
WORD = 32


class Shapes:
    def __init__(self, size: int) -> None:
        self.pyramid = pyramid = pyramid_of(size)
        self.inner = [pyramid.cell_named[name] for name in _INNER[size]]
        self.outer = pyramid.all_cells & ~sum(1 << cell for cell in self.inner)
        self.symmetries = [
            [pyramid.coordinates.index(_image(size, at, symmetry)) for at in pyramid.coordinates]
            for symmetry in range(8)
        ]
        self._by_byte = [
            [
                [
                    sum(1 << images[at + bit] for bit in cells_in(byte) if at + bit < len(images))
                    for byte in range(256)
                ]
                for at in range(0, 32, 8)
            ]
            for images in self.symmetries
        ]

    def transformed(self, cells: int, symmetry: int) -> int:
        a, b, c, d = self._by_byte[symmetry]
        return a[cells & 255] | b[cells >> 8 & 255] | c[cells >> 16 & 255] | d[cells >> 24]

    def smallest(self, shape: int) -> tuple[int, int]:
        """Returns the shape that is stored for this one, and the symmetry that maps this one to it."""
        return min((self.transformed(shape, symmetry), symmetry) for symmetry in range(8))

    def words_in(self, shape: int) -> int:
        return 1 << (shape & self.outer).bit_count()

    def kept(self) -> list[int]:
        """Returns every stored shape except the finished pyramid, in the table's order."""
        kept, layer = [], {0}
        while self.pyramid.all_cells not in layer:
            kept += sorted(layer)
            layer = {
                self.smallest(s | 1 << cell)[0]
                for s in layer
                for cell in cells_in(self.pyramid.open_cells(s))
            }
        return kept

    def locate(self, mine: int, theirs: int) -> tuple[int, int]:
        """Returns the position's stored shape, and its index among that shape's colourings."""
        shape, symmetry = self.smallest(mine | theirs)
        mine = self.transformed(mine, symmetry)
        choosing = [*self.inner, *cells_in(shape & self.outer)]
        return shape, sum((mine >> cell & 1) << bit for bit, cell in enumerate(choosing))


def _image(size: int, at: Coordinates, symmetry: int) -> Coordinates:
    level, column, row = at
    last = size - level - 1
    column, row = (last - column if symmetry & 1 else column), (last - row if symmetry & 2 else row)
    return Coordinates(level, row, column) if symmetry & 4 else Coordinates(level, column, row)


@cache
def shapes_of(size: int) -> Shapes:
    return Shapes(size)
