"""Equal scores meet, nobody meets twice, and nobody has a second bye before all have had one."""

from collections.abc import Iterable
from itertools import combinations

from app.tournaments.pairing.matching import BYE, cheapest, circle, either_way, neighbours
from app.tournaments.pairing.past import MOST_OF_A_COLOUR, UNBALANCED, Draw, Past, must_unbalance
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
    # While each has met fewer than half of the others, there is always another round.
    is_small, wanted = len(field) < 2 * tournament.conditions.rounds, (len(field) + 1) // 2
    order = sorted(field, key=lambda one: (past.half_points[one], past.chance.random()))
    costs = _costs(past, field, combinations(field, 2) if is_small else neighbours(order, REACH))
    chosen = cheapest(costs)
    if len(chosen) < wanted or any(costs[pair] >= UNBALANCED for pair in chosen if BYE not in pair):
        chosen = cheapest(costs := _costs(past, field, combinations(field, 2)))
    if len(chosen) < wanted:  # so many have left that some have nobody new to meet
        chosen = cheapest({pair: cost for pair, cost in costs.items() if BYE not in pair})
    schedule = [_coloured(past, chosen)]
    if is_small and len(chosen) == wanted:
        schedule = _with_a_future(tournament, past, costs, chosen) or schedule
    pairs = [pair for pair in schedule[0] if BYE not in pair]
    pairs.sort(key=lambda pair: sorted(-past.half_points[one] for one in pair))
    bye = next((max(pair) for pair in schedule[0] if BYE in pair), None)
    return Draw(pairs, bye, tuple(map(tuple, schedule[1:])))


def _coloured(past: Past, pairs: Round) -> Round:
    return [pair if BYE in pair else past.coloured(pair) for pair in pairs]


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


def _with_a_future(tournament: Tournament, past: Past, costs: dict[Pair, int], best: Round) -> list[Round]:
    """This round and all the later ones, colours included, so that it is known to lead to no dead end."""
    field = tournament.field
    if not tournament.round:
        return circle(past.chance.sample(field, len(field)))
    unmet = min(sum(one in pair for pair in costs) for one in field)
    count = min(tournament.conditions.rounds - tournament.round, unmet)
    spare = [list(pairs) for pairs in tournament.spare_rounds]
    spare = [
        each for each in spare if len(each) == len(best) and all(either_way(*pair) in costs for pair in each)
    ]
    schedules = [
        [pairs, *spare[:at], *spare[at + 1 :]] for at, pairs in enumerate(spare) if len(spare) >= count
    ]
    schedules = [schedule for schedule in schedules if _is_balanced(past, schedule[:count])]
    shunned, candidate = dict(costs), best
    for _ in range(CANDIDATES):
        tries = (
            _completed(past, costs.keys(), _coloured(past, candidate), count) for _ in range(COMPLETIONS)
        )
        if found := next(filter(None, tries), None):
            schedules.append(found)
            break
        shunned[past.chance.choice(candidate)] += UNBALANCED // 2
        candidate = cheapest(shunned)
    return min(schedules, key=lambda each: sum(costs[either_way(*pair)] for pair in each[0]), default=[])


def _play(lights: list[int], pairs: Round) -> None:
    for light, dark in pairs:
        if BYE not in (light, dark):
            lights[light], lights[dark] = lights[light] + 1, lights[dark] - 1


def _is_balanced(past: Past, schedule: list[Round]) -> bool:
    lights, most = list(past.lights), max(MOST_OF_A_COLOUR, *map(abs, past.lights))
    for pairs in schedule:
        _play(lights, pairs)
        if max(map(abs, lights)) > most:
            return False
    return True


def _completed(past: Past, unmet: Iterable[Pair], first: Round, count: int) -> list[Round] | None:
    """One try at random."""
    schedule, lights, left = [first], list(past.lights), set(unmet)
    while len(schedule) < count:
        _play(lights, schedule[-1])
        left -= {either_way(*pair) for pair in schedule[-1]}
        allowed = (
            pair for pair in sorted(left) if BYE in pair or not must_unbalance(*(lights[one] for one in pair))
        )
        found = cheapest({pair: int(99 * past.chance.random()) for pair in allowed})
        if len(found) < len(first):
            return None
        schedule.append([pair[::-1] if lights[pair[0]] > lights[pair[1]] else pair for pair in found])
    return schedule if _is_balanced(past, schedule) else None
