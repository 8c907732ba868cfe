"""Compares a game's moves with the others that could have been played."""

from collections.abc import Iterable, Sequence
from itertools import groupby

from pylos.computer import estimates, exact
from pylos.computer.evaluations import Comparison, Look, MoveValue
from pylos.computer.levels import FULL_STRENGTH, LEVELS
from pylos.computer.search.alpha_beta import DECIDED, WIN
from pylos.computer.search.deepening import Search, estimate_of
from pylos.computer.tables import Value
from pylos.rules.harms import Harm, effects_of, harms_avoided
from pylos.rules.history import History

# A move that seems this little worse than the played one may in truth be its equal.
SLACK = 40
MOVES_ON_A_LARGE_BOARD = 10
# Just before the moves whose end the search has seen, a few deeper searches often see it too.
DEEPER, DEEPER_SEARCHES = 5, 3
AFTER_THE_BOOK = 0.6
"""The share of a full search for the book's last position, whose value is known but not its moves'."""


def look_back(history: History, plies: Sequence[int], lookup: exact.Lookup, budget: float) -> list[Look]:
    """Goes through a game from its end, since each search then knows what came of the played move."""
    looks, later, deeper_left = list[Look](), None, DEEPER_SEARCHES
    for ply in sorted(plies, reverse=True):
        before, played = history.until(ply), history.moves[ply]
        if not history.game.duel:
            evaluation, compared = estimates.compare_by_playouts(before, played, budget)
            looks.append(Look((compared,) if compared else (), chances=evaluation.chances))
        elif values := exact.values_of(before, lookup):
            looks.append(_known(before, played, values))
        else:
            nodes = estimates.nodes_for(before, budget)
            later = Search(before, LEVELS[FULL_STRENGTH]._replace(nodes=nodes * len(plies)), later=later)
            look, known = _searched(later, before, played, nodes), lookup(before.position)
            if deeper_left and any(map(_sees_the_end, looks[-2:])) and not _sees_the_end(look):
                look, deeper_left = _searched(later, before, played, DEEPER * nodes), deeper_left - 1
            if _contradicts(look, known):
                look = _searched(later, before, played, estimates.nodes_for(before, AFTER_THE_BOOK))
            looks.append(Look(()) if _contradicts(look, known) else look)
    return looks[::-1]


def _sees_the_end(look: Look) -> bool:
    return any(
        isinstance(each.played, Value) or abs(each.played.score) > DECIDED for each in look.comparisons
    )


def _contradicts(look: Look, known: Value | None) -> bool:
    if not (known and look.comparisons):
        return False
    first = look.comparisons[0]
    return max(first.best.score, first.played.score) * known.score < 0


def _harms(before: History, played: str, moves: Iterable[str]) -> dict[str, Harm | None]:
    game, position = before.game, before.position
    own = effects_of(game, position, played)
    return {
        move: next(iter(harms_avoided(own, effects_of(game, position, move))), None)
        for move in moves
        if move != played
    }


def _known(before: History, played: str, values: dict[str, Value]) -> Look:
    found: dict[Harm | None, Comparison] = {}
    as_good = [move for move, value in values.items() if value.score >= values[played].score]
    for move, harm in _harms(before, played, as_good).items():
        found.setdefault(harm, Comparison(move, values[move], values[played], harm))
    return Look(tuple(found.values()), next(iter(values.values())))


def _searched(search: Search, before: History, played: str, nodes: int) -> Look:
    moves = search.moves
    if not before.game.has_few_moves:
        at_a_glance = next(search.score_moves(moves, nodes))
        moves = sorted(moves, key=lambda move: -at_a_glance[move])[:MOVES_ON_A_LARGE_BOARD]
    harms = _harms(before, played, moves)
    groups = [
        list(group) for _, group in groupby(sorted(harms, key=lambda move: harms[move] or ""), harms.get)
    ]
    own, rivals = search.rivals_of(played, groups, nodes, SLACK)
    in_order = sorted(rivals, key=lambda move: -rivals[move])
    return Look(tuple(Comparison(move, *_values(rivals[move], own), harms[move]) for move in in_order))


def _values(best: int, played: int) -> tuple[MoveValue, MoveValue]:
    """Where the search has seen the end after both moves, it knows how many plies each takes."""
    if min(abs(best), abs(played)) > DECIDED:
        return Value.after(WIN - abs(best)), Value.after(WIN - abs(played))
    return estimate_of(best), estimate_of(played)
