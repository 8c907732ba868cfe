"""A position that was set up sphere by sphere, written like `light 1a1 1b2 dark 1c3 turn dark`."""

from pylos.refusals import Illegal, Malformed
from pylos.rules.game import Game, Position
from pylos.rules.notation import read_cell
from pylos.rules.pylos import Pylos
from pylos.rules.pyramid import cells_in
from pylos.text import Text, quoted

_COLOURS = Text("Light"), Text("Dark")


def write_position(game: Game, position: Position) -> str:
    sides = [
        " ".join([colour, *(game.pyramid.names[cell] for cell in cells_in(own))])
        for colour, own in zip(game.colours, position.spheres, strict=True)
    ]
    return " ".join([*sides, "turn", game.colours[position.turn]])


def read_position(game: Game, text: str) -> Position:
    """Reads a position that may be impossible. `check_position` says whether it is."""
    cells, _, turn = " ".join(text.lower().replace("+", " ").replace(",", " ").split()).partition("turn ")
    spheres, seat = [0, 0], None
    if not game.duel or turn not in ("", *game.colours):
        raise _malformed(text)
    for word in cells.split():
        if word in game.colours:
            seat = game.colours.index(word)
        elif seat is None:
            raise _malformed(text)
        elif sum(spheres) >> (cell := read_cell(game.pyramid, word)) & 1:
            raise Malformed("bad_position", Text("%(cell)s already has a sphere on it.", cell=word))
        else:
            spheres[seat] |= 1 << cell
    return position_with(game, (spheres[0], spheres[1]), int(turn == game.colours[1]))


def position_with(game: Game, spheres: tuple[int, int], turn: int) -> Position:
    reserves = (start - own.bit_count() for start, own in zip(game.start.reserves, spheres, strict=True))
    return Position(spheres, tuple(reserves), turn)


def check_position(game: Game, position: Position) -> Position:
    """Refuses a position that can't stand, can't be played on, or plainly can't have come from a game."""
    pyramid = game.pyramid
    for cell in cells_in(position.occupied):
        if missing := pyramid.under[cell] & ~position.occupied:
            empty = ", ".join(pyramid.names[each] for each in cells_in(missing))
            raise _impossible(
                Text(
                    "%(cell)s needs four spheres under it. Still empty: %(empty)s.",
                    cell=pyramid.names[cell],
                    empty=empty,
                )
            )
    for seat, own in enumerate(position.spheres):
        if position.reserves[seat] < 0:
            why = Text(
                "%(colour)s has %(n)s spheres on the board, but owns only %(most)s.",
                colour=_COLOURS[seat],
                n=own.bit_count(),
                most=game.start.reserves[seat],
            )
            raise _impossible(why)
    if game.outcome(position):
        raise _impossible(Text("This game is over, so there is no move to look for."))
    _check_counts(game, position)
    return position


def _check_counts(game: Game, position: Position) -> None:
    """A side with fewer spheres than turns has saved some, which leaves a trace on the board."""
    assert isinstance(game, Pylos)
    light, dark = (own.bit_count() for own in position.spheres)
    if not (surplus := light - dark - position.turn):
        return
    seat = int(surplus > 0)
    own, left_by_a_take_back = position.spheres[seat], 1 if game.rules.lines else 2
    if not (own & ~game.pyramid.levels[0] or (game.rules.squares and own.bit_count() >= left_by_a_take_back)):
        why = Text(
            "%(colour)s has too few spheres on the board. Light moves first: "
            "check the spheres, and whose turn it is.",
            colour=_COLOURS[seat],
        )
        raise _impossible(why)


def _impossible(why: Text) -> Illegal:
    return Illegal("impossible_position", why)


def _malformed(text: str) -> Malformed:
    why = Text(
        "%(text)s is not a position of Pylos. Write one like: light 1a1 1b2 dark 1c3 turn dark.",
        text=quoted(text),
    )
    return Malformed("bad_position", why)


def start_from(game: Game, text: str) -> Position:
    return check_position(game, read_position(game, text)) if text.strip() else game.start
