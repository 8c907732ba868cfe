"""A flat map of each level, on which covered spheres can be read."""

from typing import NamedTuple

from app.web.drawing.scene import Scene


class Dot(NamedTuple):
    x: int
    y: int
    colour: str | None
    mark: str | None


class LevelMap(NamedTuple):
    number: int
    width: int
    dots: list[Dot]
    cells_by_colour: dict[str, list[str]]


def maps_of(scene: Scene) -> list[LevelMap]:
    pyramid, board = scene.game.pyramid, scene.position.board()
    marks = {piece.cell: piece.mark for piece in scene.pieces}
    maps = [LevelMap(level + 1, pyramid.size - level, [], {}) for level in range(pyramid.size)]
    for cell, (level, x, y) in enumerate(pyramid.places):
        level_map, name = maps[level], pyramid.names[cell]
        last = level_map.width - 1
        for _ in range(scene.stage.camera.quarter_turns):
            x, y = last - y, x
        colour = scene.game.colours[board[cell]] if cell in board else None
        if colour:
            level_map.cells_by_colour.setdefault(colour, []).append(name)
        if colour or marks.get(name):
            level_map.dots.append(Dot(10 * x + 5, 10 * (last - y) + 5, colour, marks.get(name)))
    return maps
