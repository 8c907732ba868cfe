"""The ways in which one move can be seen on the board to be worse than another. A line counts as a square."""

from enum import StrEnum, auto
from typing import NamedTuple

from pylos.rules.chances import can_make_a_square, can_raise
from pylos.rules.game import Game, Position
from pylos.rules.taps import plan_of


class Harm(StrEnum):
    """The costlier come first. The values appear in the API."""

    GIVES_SQUARE = auto()
    MISSES_SQUARE = auto()
    TAKES_TOO_FEW = auto()
    GIVES_RAISE = auto()
    MISSES_RAISE = auto()


class Effects(NamedTuple):
    """What a move of Pylos does, and what it lets the opponent do at once."""

    taken: int
    spends: bool
    raises: bool
    allows_a_square: bool
    allows_a_raise: bool
    allows_a_move: bool
    """Whether the opponent can then move any sphere, up or sideways."""


def effects_of(game: Game, position: Position, move: str) -> Effects:
    _, ((source, target), *taken), after = game.play(position, move)
    levels = [game.pyramid.coordinates[cell].level for cell in (source, target) if cell is not None]
    return Effects(
        len(taken),
        source is None,
        levels[0] < levels[-1],
        can_make_a_square(game, after),
        can_raise(game, after),
        bool(plan_of(game, after).lifts),
    )


def harms_avoided(played: Effects, other: Effects) -> list[Harm]:
    found = {
        Harm.GIVES_SQUARE: played.allows_a_square and not other.allows_a_square,
        Harm.MISSES_SQUARE: not played.taken and other.taken,
        Harm.TAKES_TOO_FEW: 0 < played.taken < other.taken,
        Harm.GIVES_RAISE: played.allows_a_raise and not other.allows_a_move,
        Harm.MISSES_RAISE: played.spends and not played.taken and other.raises,
    }
    return [harm for harm, is_there in found.items() if is_there]


def harm_of(game: Game, position: Position, move: str, better: str) -> Harm | None:
    """Returns the costliest harm that `move` does and `better` doesn't."""
    if not game.duel:
        return None
    return next(iter(harms_avoided(*(effects_of(game, position, each) for each in (move, better)))), None)
