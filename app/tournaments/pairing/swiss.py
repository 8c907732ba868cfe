"""Equal scores meet, nobody meets twice, and nobody has a second bye before all have had one."""

from collections.abc import Iterable
from itertools import combinations

from app.tournaments.pairing.matching import BYE, cheapest, circle, either_way, neighbours
from app.tournaments.pairing.past import Draw, Past
from app.tournaments.tournament import Pair, Tournament

REACH = 16
# How many rounds are tried, and how often the rest is tried after each, before a spare round is taken.
CANDIDATES, COMPLETIONS = 6, 4
_A_HALF_POINT, _A_MISSED_ROUND = 1000, 10_000_000

Round = list[Pair]


def can_go_on(tournament: Tournament, players: list[int]) -> bool:
    if tournament.round >= tournament.conditions.rounds:
        return False
    if len(players) > tournament.round + 1:
        return True
    met = {either_way(*match.pair) for match in tournament.matches}
    return any(pair not in met for pair in combinations(players, 2))


def draw(tournament: Tournament) -> Draw:
    past, field = Past(tournament), tournament.field
    wanted = (len(field) + 1) // 2
    order = sorted(field, key=lambda one: (past.half_points[one], past.chance.random()))
    costs = (
        _costs(past, field, neighbours(order, REACH)) if len(field) > 2 * tournament.conditions.rounds else {}
    )
    chosen, spare = cheapest(costs), list[Round]()
    if len(chosen) < wanted or any(costs[pair] >= 1_000_000 for pair in chosen if BYE not in pair):
        costs = _costs(past, field, combinations(field, 2))
        chosen = cheapest(costs)
    # While each has met fewer than half of the others, there is always another round.
    if len(field) < 2 * tournament.conditions.rounds and len(chosen) == wanted:
        chosen, spare = _with_a_future(tournament, past, costs, chosen)
    pairs = [past.coloured(pair) for pair in chosen if BYE not in pair]
    pairs.sort(key=lambda pair: sorted(-past.half_points[one] for one in pair))
    bye = next((other for one, other in chosen if one == BYE), None)
    return Draw(pairs, bye, tuple(map(tuple, spare)))


def _costs(past: Past, field: list[int], pairs: Iterable[Pair]) -> dict[Pair, int]:
    half, noise = past.half_points, past.chance.random
    costs = {
        (one, other): _A_HALF_POINT * (half[one] - half[other]) ** 2
        + past.colour_cost(one, other)
        + int(9 * noise())
        for one, other in pairs
        if (one, other) not in past.meetings
    }
    if len(field) % 2:
        fewest, lowest = min(past.byes[one] for one in field), min(half[one] for one in field)
        # A low score that comes of missing rounds must not earn the free point.
        costs |= {
            (BYE, one): _A_MISSED_ROUND * past.missed(one) + _A_HALF_POINT * (half[one] - lowest + 2) ** 2
            for one in field
            if past.byes[one] == fewest
        }
    return costs


def _with_a_future(
    tournament: Tournament, past: Past, costs: dict[Pair, int], best: Round
) -> tuple[Round, list[Round]]:
    """A round that is known to leave pairings for all the later ones, and those."""
    field, later = tournament.field, tournament.conditions.rounds - tournament.round - 1
    if not tournament.round:
        order = past.chance.sample(field, len(field))
        first, *others = ([either_way(*pair) for pair in pairs] for pairs in circle(order))
        return first, others
    open_pairs = [sum(one in pair for pair in costs) for one in field]
    later = min(later, min(open_pairs) - 1)
    spare = [list(pairs) for pairs in tournament.spare_rounds]
    spare = [pairs for pairs in spare if len(pairs) == len(best) and all(pair in costs for pair in pairs)]
    options = [
        (pairs, [other for other in spare if other is not pairs]) for pairs in spare if len(spare) > later
    ]
    shunned, candidate = dict(costs), best
    for _ in range(CANDIDATES):
        if (rest := _completed(past, costs.keys() - set(candidate), len(best), later)) is not None:
            options.append((candidate, rest))
            break
        shunned[past.chance.choice(candidate)] += 2 * _A_HALF_POINT**2
        candidate = cheapest(shunned)
    return min(options, key=lambda option: sum(costs[pair] for pair in option[0]), default=(best, []))


def _completed(past: Past, pairs: set[Pair], size: int, count: int) -> list[Round] | None:
    for _ in range(COMPLETIONS):
        left, rounds = sorted(pairs), list[Round]()
        while len(rounds) < count:
            found = cheapest({pair: int(99 * past.chance.random()) for pair in left})
            if len(found) < size:
                break
            rounds.append(found)
            left = [pair for pair in left if pair not in found]
        else:
            return rounds
    return None
