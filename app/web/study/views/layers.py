"""A pyramid of any size, taken apart into its layers and shared out between two players."""

from typing import NamedTuple

from pylos.rules.pyramid import sphere_count

SPHERE, GAP, LABEL = 100, 60, 120
NARROWEST = 11.8 * SPHERE
"""This is as wide as the layers of 4×4 in one row."""


class Sphere(NamedTuple):
    x: int
    y: int
    colour: str
    is_spare: bool
    """Whether it is the one that its layer leaves over."""


class Layer(NamedTuple):
    width: int
    x: float
    y: float
    """Where its corner lies once the pyramid is apart."""
    home: float
    """Both coordinates of that corner in the whole pyramid."""
    spheres: list[Sphere]


class Layers(NamedTuple):
    size: int
    layers: list[Layer]
    width: float
    height: float

    @property
    def total(self) -> int:
        return sphere_count(self.size)


def layers_of(size: int) -> Layers:
    """The spare spheres go to the two players in turn, and a last one without a partner to neither."""
    odd = [width for width in range(size, 0, -1) if width % 2]
    spares = {width: ("light", "dark")[at % 2] for at, width in enumerate(odd)}
    if len(odd) % 2:
        spares[1] = "orange"
    across, layers = max(NARROWEST, (2 * size - 1) * SPHERE + GAP), []
    x, y, row = 0, 0, size
    for width in range(size, 0, -1):
        if x + width * SPHERE > across:
            x, y, row = 0, y + row * SPHERE + LABEL + GAP, width
        corner = x, y + (row - width) * SPHERE
        layers.append(Layer(width, *corner, (size - width) * SPHERE / 2, _shared(width, spares.get(width))))
        x += width * SPHERE + GAP
    return Layers(size, layers, across, y + row * SPHERE + LABEL)


def _shared(width: int, spare: str | None) -> list[Sphere]:
    """Light gets the first half in reading order, and Dark the second. An odd layer's middle is spare."""
    spheres = []
    for number in range(width**2):
        row, column = divmod(number, width)
        is_spare = 2 * number + 1 == width**2
        colour = spare if spare and is_spare else "light" if 2 * number < width**2 else "dark"
        spheres.append(Sphere(column * SPHERE + SPHERE // 2, row * SPHERE + SPHERE // 2, colour, is_spare))
    return spheres
