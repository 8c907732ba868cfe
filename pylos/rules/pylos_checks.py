"""Checks that raise `Illegal` for a bad Pylos move, with the reason in a player's words."""

from pylos.refusals import Illegal
from pylos.rules.game import Position
from pylos.rules.notation import Move
from pylos.rules.pyramid import Pyramid, cells_in
from pylos.text import Text


def can_lift(pyramid: Pyramid, position: Position, cell: int) -> None:
    name = pyramid.names[cell]
    if not position.occupied >> cell & 1:
        raise Illegal("no_sphere", Text("There is no sphere on %(cell)s.", cell=name))
    if not position.spheres[position.turn] >> cell & 1:
        raise Illegal("not_your_sphere", Text("The sphere on %(cell)s is not yours.", cell=name))
    if position.occupied & pyramid.over[cell]:
        raise Illegal("not_free", Text("%(cell)s has a sphere resting on it.", cell=name))


def has_somewhere_to_go(pyramid: Pyramid, position: Position, source: int, targets: int) -> None:
    if not targets:
        for above in cells_in(pyramid.over[source] & pyramid.open_cells(position.occupied)):
            _goes_up(pyramid, source, above, sideways=False)
        raise Illegal(
            "nowhere_to_go",
            Text("Your sphere on %(cell)s has no open cell to go to.", cell=pyramid.names[source]),
        )


def is_empty(pyramid: Pyramid, position: Position, cell: int) -> None:
    if position.occupied >> cell & 1:
        raise Illegal("occupied", Text("%(cell)s already has a sphere on it.", cell=pyramid.names[cell]))


def can_set_down(pyramid: Pyramid, position: Position, move: Move, sideways: bool) -> None:
    if move.source is not None:
        can_lift(pyramid, position, move.source)
        _goes_up(pyramid, move.source, move.target, sideways)
    elif not position.reserves[position.turn]:
        raise Illegal("reserve_empty", Text("Your reserve is empty, so you must move a sphere on the board."))
    is_empty(pyramid, position, move.target)
    if pyramid.under[move.target] & ~position.occupied:
        name = pyramid.names[move.target]
        raise Illegal("unsupported", Text("%(cell)s needs four spheres under it.", cell=name))


def _goes_up(pyramid: Pyramid, source: int, target: int, sideways: bool) -> None:
    start, end = pyramid.coordinates[source].level, pyramid.coordinates[target].level
    if end < start:
        raise Illegal("not_higher", Text("A sphere can't move down."))
    if end == start and not sideways:
        raise Illegal("not_higher", Text("A sphere can only move to a higher level."))
    if end == start == 0:
        raise Illegal("not_higher", Text("A sphere can move sideways only on level 2 or above."))
    if pyramid.over[source] >> target & 1:
        raise Illegal(
            "own_support",
            Text(
                "%(source)s is one of the four spheres under %(target)s, so it can't be raised there.",
                source=pyramid.names[source],
                target=pyramid.names[target],
            ),
        )


def has_earned(pyramid: Pyramid, move: Move, earned: bool, squares: bool, lines: bool) -> None:
    if not squares:
        raise Illegal("not_earned", Text("Nothing is taken back under the basic rules."))
    if not earned:
        name = pyramid.names[move.target]
        raise Illegal(
            "not_earned",
            Text("%(cell)s completes no square or line of your colour, so nothing is taken back.", cell=name)
            if lines
            else Text("%(cell)s completes no square of your colour, so nothing is taken back.", cell=name),
        )
    if len(move.taken) > 2:
        raise Illegal("too_many_taken", Text("You can take back at most two spheres."))
    if len(set(move.taken)) < len(move.taken):
        name = pyramid.names[move.taken[0]]
        raise Illegal("taken_twice", Text("%(cell)s can't be taken back twice.", cell=name))


def takes_something(move: Move) -> None:
    if not move.taken:
        raise Illegal("must_take_back", Text("Under these rules you must take back one or two spheres."))
