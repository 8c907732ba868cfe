"""Counts the kinds of plain mistake in a player's games, by looking one move and its reply ahead."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from pylos.rules.game import Game, Position
from pylos.rules.harms import Effects, Harm, effects_of, harms_avoided
from pylos.rules.history import History
from pylos.rules.taps import plan_of

MOST_MOVES = 300
"""Of a longer game, only this many moves of the player's are looked at."""


def habits_in(games: Iterable[tuple[History, int, int]]) -> Counter[Harm]:
    """Each game comes with the player's seat, and the ply from which they played it."""
    counts: Counter[Harm] = Counter()
    for history, seat, start in games:
        own = [ply for ply in range(start, history.ply) if history.mover(ply) == seat]
        harms = (_harm(history.game, history.positions[ply], history.moves[ply]) for ply in own[:MOST_MOVES])
        counts.update(filter(None, harms))
    return counts


def _gain(effects: Effects) -> int:
    """The spheres that a move saves, less the most that the reply can."""
    return effects.taken + (not effects.spends) - max(2 * effects.allows_a_square, effects.allows_a_move)


@lru_cache(maxsize=20_000)
def _harm(game: Game, position: Position, move: str) -> Harm | None:
    played, plan = effects_of(game, position, move), plan_of(game, position)
    if _gain(played) >= 2 * bool(plan.take_backs) + bool(plan.lifts):
        return None
    best = max((effects_of(game, position, each) for each in game.legal_moves(position)), key=_gain)
    return next(iter(harms_avoided(played, best)), None) if _gain(best) > _gain(played) else None
