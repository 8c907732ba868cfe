"""What the player to move could do at once, and what the other threatens."""

from pylos.rules.game import Game, Position
from pylos.rules.taps import plan_of


def squares_in_reach(game: Game, position: Position) -> dict[int, int]:
    """Maps each square or line that the player to move can complete to the cell that it lacks."""
    return {
        square: step.target
        for step in plan_of(game, position).take_backs
        for square in game.squares_made(position, step)
        if step.target is not None
    }


def can_make_a_square(game: Game, position: Position) -> bool:
    """A line counts as a square here, where the rules reward one."""
    return bool(plan_of(game, position).take_backs)


def can_raise(game: Game, position: Position) -> bool:
    """A move on the same level saves a sphere too, but is no raise."""
    pyramid = game.pyramid
    return any(
        targets & ~pyramid.levels[pyramid.coordinates[source].level]
        for source, targets in plan_of(game, position).lifts.items()
    )


def passed(position: Position) -> Position:
    """Returns a position of two players as if the one to move had passed."""
    return position._replace(turn=1 - position.turn)


def threatened_squares(game: Game, position: Position) -> tuple[int, ...]:
    return tuple(squares_in_reach(game, passed(position))) if game.duel else ()
