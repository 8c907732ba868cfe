"""Draws a board in pixels, from pictures of the page's own wood, spheres and marks.

`scripts/sprites.py` takes those in a browser. Rendering the SVG here would cost half a second for each board.
"""

from functools import lru_cache, reduce
from math import ceil
from pathlib import Path

from PIL import Image, ImageDraw
from PIL.WebPImagePlugin import WebPImageFile

from app.web.board.camera import Outline, Point, Projection
from app.web.board.pieces import Piece
from app.web.board.view import BoardView

FOLDER = Path(__file__).with_name("sprite_files")
# In the SVG's units: the width of a sphere's sprite, and the room around the wood for its shadow.
SPRITE_WIDTH, WOOD_MARGIN = 200, 24
BRIGHTEST_LEVEL = 4

Box = tuple[float, float, float, float]
"""Left, top, width and height."""


def wood_box(projection: Projection) -> Box:
    left, top, width, height = map(float, projection.view_box.split())
    return left - WOOD_MARGIN, top - WOOD_MARGIN, width + 2 * WOOD_MARGIN, height + 2 * WOOD_MARGIN


def draw_board(image: Image.Image, board: BoardView, area: Box) -> None:
    projection, (left, top, width, height) = board.projection, wood_box(board.projection)
    zoom = min(area[2] / width, area[3] / height)
    x = area[0] + (area[2] - zoom * width) / 2 - zoom * left
    y = area[1] + (area[3] - zoom * height) / 2 - zoom * top

    def place(sprite: Image.Image, at: Point) -> None:
        paste_centred(image, sprite, x + zoom * at.x, y + zoom * at.y)

    place(_wood(projection.id, round(zoom * width)), Point(left + width / 2, top + height / 2, 1))
    is_built_on = any(own & ~board.game.pyramid.levels[0] for own in board.pieces.standing)
    for cell in projection.drawing_order:
        piece = board.pieces.on(cell)
        if layers := _layers(board, cell, piece, is_built_on):
            is_in_a_hollow = not piece.kind and cell < len(projection.hollows)
            at = (projection.hollows if is_in_a_hollow else projection.points)[cell]
            place(sprite(layers, 2 * round(zoom * at.scale * SPRITE_WIDTH / 2)), at)
    for outlined in board.outlined:
        shape = projection.outline(outlined.cells)
        place(_outline(shape, zoom), Point(*shape.matrix[4:], 1))


def paste_centred(image: Image.Image, sprite: Image.Image, x: float, y: float) -> None:
    image.paste(sprite, (round(x - sprite.width / 2), round(y - sprite.height / 2)), sprite)


def _layers(board: BoardView, cell: int, piece: Piece, is_built_on: bool) -> tuple[str, ...]:
    """Name the sprites on a cell, as `piece` in templates/board/parts.html does for a page."""
    level, mark = board.game.pyramid.coordinates[cell].level + 1, [f"mark-{piece.mark}"] * bool(piece.mark)
    if piece.seat is None:
        return (*mark,)
    ball = f"ball-{board.game.colours[piece.seat]}"
    if board.projection.camera.view == "low":
        return (*["shadow-low"] * (level == 1), ball, *mark)
    light = [f"lit-{min(level, BRIGHTEST_LEVEL)}"] * is_built_on
    return ("shadow" if level == 1 else "shadow-high", ball, *light, *mark)


@lru_cache(maxsize=256)
def sprite(layers: tuple[str, ...], width: int) -> Image.Image:
    return _stacked(layers).resize((width, width), Image.Resampling.HAMMING).convert("RGBA")


@lru_cache(maxsize=32)
def _stacked(layers: tuple[str, ...]) -> Image.Image:
    """It is premultiplied, which resizing would otherwise do each time."""
    return reduce(Image.alpha_composite, map(_read, layers)).convert("RGBa")


@lru_cache(maxsize=4)
def _wood(name: str, width: int) -> Image.Image:
    wood = _read(name)
    return wood.resize((width, round(wood.height * width / wood.width)), Image.Resampling.HAMMING)


def _read(name: str) -> Image.Image:
    with WebPImageFile(FOLDER / f"{name}.webp") as file:
        return file.convert("RGBA")


@lru_cache(maxsize=16)
def _outline(shape: Outline, zoom: float) -> Image.Image:
    """Draw the outline flat and large, and then lay it on the board, which smooths its edges."""
    flat = Image.new("RGBA", (2 * shape.width + 24, 2 * shape.depth + 24))
    for inset, colour, stroke in ((5, "#4a240080", 14), (8, "#ffc21e", 8)):
        corners = inset, inset, flat.width - inset, flat.height - inset
        ImageDraw.Draw(flat).rounded_rectangle(corners, 84 - inset, outline=colour, width=stroke)
    a, b, c, d = (zoom * each for each in shape.matrix[:4])
    width, height = (
        ceil(abs(a) * flat.width + abs(c) * flat.height),
        ceil(abs(b) * flat.width + abs(d) * flat.height),
    )
    # Pillow wants the inverse, which takes the middle of the result to the middle of `flat`.
    a, b, c, d = (each / (a * d - b * c) for each in (d, -b, -c, a))
    left, top = (flat.width - a * width - c * height) / 2, (flat.height - b * width - d * height) / 2
    return flat.transform((width, height), Image.Transform.AFFINE, (a, c, left, b, d, top)).reduce(2)
