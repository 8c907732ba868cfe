"""Compares a move of a game with the others that could have been played."""

from itertools import islice

from pylos.computer.evaluations import Comparison, Evaluation, Look, MoveValue
from pylos.computer.search.alpha_beta import DECIDED, WIN
from pylos.computer.tables import Value
from pylos.rules.harms import Harm, effects_of, harms_avoided
from pylos.rules.history import History

MOST_COMPARED = 40


def look_at(before: History, played: str, evaluation: Evaluation, is_full: bool) -> Look:
    game, position, values = before.game, before.position, evaluation.moves
    better = [move for move in islice(values, MOST_COMPARED) if values[move].score > values[played].score]
    found: dict[tuple[Harm | None, Harm | None, int], Comparison] = {}
    own = effects_of(game, position, played) if game.duel and better else None
    for move in better:
        harm = price = None
        if own:
            other = effects_of(game, position, move)
            harm, price = (next(iter(harms_avoided(*pair)), None) for pair in ((own, other), (other, own)))
            price = Harm.GIVES_SQUARE if other.allows_a_square else price
        found.setdefault(
            (harm, price, move.count("x")),
            Comparison(move, *_told(values[move], values[played]), harm, price),
        )
    return Look(tuple(found.values()), values, evaluation.value, evaluation.chances, is_full)


def _told(best: MoveValue, played: MoveValue) -> tuple[MoveValue, MoveValue]:
    """Where the search has seen the end after both moves, it knows how many plies each takes."""
    if min(abs(best.score), abs(played.score)) > DECIDED:
        return Value.after(WIN - abs(best.score)), Value.after(WIN - abs(played.score))
    return best, played
