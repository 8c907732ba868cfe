"""Projects the 3D board onto the screen. A sphere's diameter is 1 in the model, and about 100 in the SVG.

static/js/board/camera.js repeats the projection, to move what is drawn here when the board is turned.
"""

from functools import cache
from math import cos, radians, sin, sqrt
from typing import Literal, NamedTuple

from pylos.rules.pyramid import COLUMNS, cells_in, pyramid_of

RIM = 0.36
THICKNESS = 0.42
CORNER = 0.3
TAP_RADIUS = 47
# A sphere sinks into its hollow, so its centre is less than a radius above the wood.
CENTRE_HEIGHT = 0.36


View = Literal["above", "angled", "low"]
# The tilt from overhead and the yaw, in degrees. A tilt over 30 hides cells, so `low` is never played in.
_ANGLES: dict[View, tuple[int, int]] = {"above": (10, 0), "angled": (30, 12), "low": (56, 28)}
_DOTS = "place", "land"
"""The kinds of target that lie on an empty cell."""


class Camera(NamedTuple):
    view: View = "above"
    rotation: int = 0

    @property
    def tilt(self) -> float:
        return radians(_ANGLES[self.view][0])

    @property
    def yaw(self) -> float:
        return radians(90 * self.rotation - _ANGLES[self.view][1])


SHOWCASE = Camera("low")


class Point(NamedTuple):
    x: float
    y: float
    scale: float

    @property
    def transform(self) -> str:
        return f"translate({self.x:.1f} {self.y:.1f})scale({self.scale:.3f})"


class Outline(NamedTuple):
    """A rectangle that lies flat around the spheres of a square or a line."""

    cells: str
    matrix: tuple[float, float, float, float, float, float]
    width: int
    depth: int

    @property
    def transform(self) -> str:
        return "matrix({:.3f} {:.3f} {:.3f} {:.3f} {:.0f} {:.0f})".format(*self.matrix)


class Projection:
    """An empty board of one size, seen through one camera."""

    def __init__(self, size: int, camera: Camera) -> None:
        self.size, self.camera, self.thickness = size, camera, THICKNESS
        self.id = f"slab-{size}-{camera.view}-{camera.rotation}"
        self.y_scale = round(cos(camera.tilt), 3)
        self._distance = 3 * (size + 2 * RIM)
        self.for_scripts = f"{size} {camera.tilt:.7f} {camera.yaw:.7f} {self._distance:g} {CENTRE_HEIGHT}"
        middle = (size - 1) / 2
        coordinates = pyramid_of(size).coordinates
        self._centres = centres = [
            (column + level / 2 - middle, row + level / 2 - middle, level / sqrt(2) + CENTRE_HEIGHT)
            for level, column, row in coordinates
        ]
        self.points = tuple(self.project(*point) for point in centres)
        self.hollows = tuple(self.project(x, y, 0) for x, y, _ in centres[: size * size])
        self.transforms = tuple(point.transform for point in self.points)
        self._empty_transforms = (
            *(point.transform for point in self.hollows),
            *self.transforms[size * size :],
        )
        """Where to mark each empty cell. On level 1 that is the hollow, not a sphere's centre."""
        self.names = pyramid_of(size).names
        self.drawing_order = tuple(
            sorted(
                range(len(coordinates)),
                key=lambda cell: (coordinates[cell].level, round(self.points[cell].y), self.points[cell].x),
            )
        )
        """Level by level, and from the far left, so that no shadow falls on a sphere of its own level."""
        top, bottom = self._edge(0), self._edge(-THICKNESS)
        self.top, self.side, self.foot = _path(top), _path(_hull(top + bottom)), _path(bottom)
        self.inlay = _path(self._edge(0, inset=RIM - 0.04))
        across, away = self.project(0.8 * size, 0, 0), self.project(0, 0.8 * size, 0)
        self.grain = f"matrix({across.x:.0f} {across.y:.0f} {away.x:.0f} {away.y:.0f} 0 0)"
        self.upper_tap_radius = 36 if camera.view == "above" else 27
        """The tap radius of a dot above level 1. It leaves the middle of each sphere below tappable."""
        self.labels = self._labels()
        self.view_box = _view_box(top + bottom, self.points)

    def transform(self, cell: int, kind: str) -> str:
        """Returns the SVG transform at which a target of this kind is drawn."""
        return (self._empty_transforms if kind in _DOTS else self.transforms)[cell]

    def tap_radius(self, cell: int, kind: str) -> int:
        return self.upper_tap_radius if kind in _DOTS and cell >= self.size**2 else TAP_RADIUS

    def hollow_offset(self, cell: int) -> str | None:
        """Returns the transform from a level 1 sphere's centre to its hollow, in the sphere's units."""
        if cell >= len(self.hollows):
            return None
        point, hollow = self.points[cell], self.hollows[cell]
        return f"translate({(hollow.x - point.x) / point.scale:.0f} {(hollow.y - point.y) / point.scale:.0f})"

    def outline(self, cells: int) -> Outline:
        listed = list(cells_in(cells))
        (left, near, z), (right, far, _) = self._centres[listed[0]], self._centres[listed[-1]]
        x, y = (left + right) / 2, (near + far) / 2
        at, across, away = self.project(x, y, z), self.project(x + 0.01, y, z), self.project(x, y + 0.01, z)
        return Outline(
            " ".join(self.names[cell] for cell in listed),
            (across.x - at.x, across.y - at.y, away.x - at.x, away.y - at.y, at.x, at.y),
            round(100 * (right - left)) + 104,
            round(100 * (far - near)) + 104,
        )

    def project(self, x: float, y: float, z: float) -> Point:
        tilt, yaw = self.camera.tilt, self.camera.yaw
        x, y = x * cos(yaw) - y * sin(yaw), x * sin(yaw) + y * cos(yaw)
        scale = self._distance / (self._distance - z * cos(tilt) + y * sin(tilt))
        return Point(100 * x * scale, -100 * (y * cos(tilt) + z * sin(tilt)) * scale, scale)

    def _edge(self, z: float, inset: float = 0) -> list[Point]:
        corner = max(CORNER - inset / 3, 0)
        extent = self.size / 2 + RIM - inset - corner
        return [
            self.project(x * extent + corner * cos(angle), y * extent + corner * sin(angle), z)
            for quarter, (x, y) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1)))
            for angle in (radians(90 * quarter + 15 * step) for step in range(7))
        ]

    def _labels(self) -> list[tuple[str, Point]]:
        """Places the column letters and row numbers, on whichever edge is nearer or further left."""
        edge, middle = self.size / 2 + RIM / 2 + 0.01, (self.size - 1) / 2
        rotation = self.camera.rotation
        letters_at = -edge if rotation in (0, 3) else edge
        numbers_at = -edge if (rotation in (0, 1)) else edge
        if self.camera.view != "above":
            letters_at, numbers_at = (
                (-edge if rotation in (0, 1) else edge),
                (edge if rotation in (0, 3) else -edge),
            )
        return [
            label
            for i in range(self.size)
            for label in (
                (COLUMNS[i], self.project(i - middle, letters_at, 0)),
                (str(i + 1), self.project(numbers_at, i - middle, 0)),
            )
        ]


@cache
def projection_of(size: int, camera: Camera) -> Projection:
    return Projection(size, camera)


def _path(points: list[Point]) -> str:
    return "M" + " ".join(f"{point.x:.1f},{point.y:.1f}" for point in points) + "Z"


def _hull(points: list[Point]) -> list[Point]:
    def half(ordered: list[Point]) -> list[Point]:
        kept: list[Point] = []
        for c in ordered:
            while len(kept) > 1:
                a, b = kept[-2:]
                if (b.x - a.x) * (c.y - a.y) > (b.y - a.y) * (c.x - a.x):
                    break
                kept.pop()
            kept.append(c)
        return kept[:-1]

    return half(sorted(points)) + half(sorted(points, reverse=True))


def _view_box(wood: list[Point], spheres: tuple[Point, ...]) -> str:
    margin = 3
    left, right = min(point.x for point in wood) - margin, max(point.x for point in wood) + margin
    top = min(min(point.y for point in wood), min(point.y - 50 * point.scale for point in spheres)) - margin
    bottom = max(point.y for point in wood) + margin
    return f"{left:.0f} {top:.0f} {right - left:.0f} {bottom - top:.0f}"
