"""Draws a flat map of each level, which shows the spheres that are covered on the board."""

from functools import cache, lru_cache

from markupsafe import Markup

from app.web.board.colours import colour_name
from app.web.http.rendering import macros, translate
from pylos.rules.game import Game
from pylos.rules.pyramid import cells_in


@lru_cache(maxsize=1024)
def level_map(
    language: str,
    game: Game,
    rotation: int,
    level: int,
    spheres: tuple[int, ...],
    marks: tuple[tuple[int, str], ...],
    hooks: bool,
) -> str:
    names, dots, words = game.pyramid.names, [], []
    for seat, own in enumerate(spheres):
        if own:
            cells, drawn = list(cells_in(own)), _dots(game, rotation, game.colours[seat])
            dots += [drawn[cell] for cell in cells]
            words.append(f"{_colour(language, game, seat)} {', '.join([names[cell] for cell in cells])}.")
    dots += [_dots(game, rotation, mark)[cell] for cell, mark in marks]
    before, between, after = _blank(language, game, level, bool(words), hooks)
    return f"{before}{' '.join(words)}{between}{''.join(dots)}{after}"


@cache
def _colour(language: str, game: Game, seat: int) -> str:
    return str(Markup.escape(translate(language, colour_name(game, seat))))


@cache
def _blank(language: str, game: Game, level: int, occupied: bool, hooks: bool) -> list[str]:
    """Renders an empty map, split at the two points where its description and its dots are inserted."""
    drawn = macros(language, "board/maps.html").level(
        level + 1, game.setup.size - level, occupied, "|", "|", hooks
    )
    return str(drawn).split("|")


@cache
def _dots(game: Game, rotation: int, look: str) -> list[str]:
    dot, dots = macros("en", "board/maps.html").dot, []
    for level, x, y in game.pyramid.coordinates:
        last = game.setup.size - level - 1
        for _ in range(rotation):
            x, y = last - y, x
        dots.append(str(dot(look, 10 * x, 10 * (last - y))))
    return dots
