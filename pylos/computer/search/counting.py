"""A shallow search that only counts the spheres in reserve, as a player would.

It finds variations that make a point quickly. Perfect play often delays the point too long to follow.
"""

from pylos.computer.exact import Lookup, value_of
from pylos.computer.levels import Level
from pylos.computer.search.deepening import Search
from pylos.rules.history import History

NODES = 4_000
VARIATION_LENGTHS = (6, 8)
_TABLE_ROWS = 60_000


def reserve_leads(history: History, depth: int, nodes: int = NODES) -> list[dict[str, int]]:
    """Returns, for each depth up to `depth`, the lead that each move gives, in hundredths of a sphere."""
    search = Search(history, Level(depth, min(nodes, _TABLE_ROWS), error=0, playouts=0), counts_only=True)
    return list(search.score_moves(search.moves, nodes))


def clear_variation(
    history: History, move: str, plies: int, lookup: Lookup, nodes: int = NODES
) -> tuple[str, ...]:
    """Plays `move`, then lets each side save all the spheres it can without worsening a known outcome."""
    start, history = history.ply, history.play(move)
    while (left := start + plies - history.ply) > 0 and not history.outcome:
        history = history.play(
            clearest_move(history, reserve_leads(history, max(2, left), nodes)[-1], lookup)
        )
    return history.moves[start:]


def contrasting_variations(history: History, move: str, better: str, lookup: Lookup) -> list[tuple[str, ...]]:
    """Returns a variation for each move: the shortest pair that shows a difference, else the shortest."""

    def lead(variation: tuple[str, ...]) -> int:
        reserves = history.continued(variation).position.reserves
        return reserves[history.position.turn] - reserves[1 - history.position.turn]

    tried = []
    for plies in VARIATION_LENGTHS if history.game.has_few_moves else VARIATION_LENGTHS[:1]:
        tried.append(variations := [clear_variation(history, each, plies, lookup) for each in (move, better)])
        has_ended = min(map(len, variations)) < plies
        if has_ended or lead(variations[0]) < lead(variations[1]):
            return variations
    return tried[0]


def clearest_move(history: History, leads: dict[str, int], lookup: Lookup) -> str:
    value = lookup(history.position)
    for lead in sorted(set(leads.values()), reverse=True):
        moves = [move for move in leads if leads[move] == lead]
        if not value:
            return moves[0]
        values = {move: move_value for move in moves if (move_value := value_of(history, move, lookup))}
        best = max(values, key=lambda move: values[move].score, default=None)
        if best and values[best].outcome == value.outcome:
            return best
    return max(leads, key=leads.__getitem__)
