"""Swiss pairing: equal scores meet, nobody meets twice, and nobody has a second bye before all have one."""

from collections.abc import Iterable
from itertools import combinations

from app.tournaments.pairing.matching import BYE, berger_rounds, cheapest_pairs, neighbours, sorted_pair
from app.tournaments.pairing.past import (
    MAX_COLOUR_IMBALANCE,
    UNBALANCED,
    Pairings,
    PastRounds,
    must_unbalance,
)
from app.tournaments.tournament import Pair, Tournament

NEIGHBOURS = 16
# How many pairings of a round are tried, and how many schedules after each, before using a spare round.
CANDIDATES, COMPLETIONS = 6, 4
# From the least weighty to the most: chance, a device against a wooden board, colours, scores, and the bye.
_NOISE, _MIXED_COST, _COLOUR_WEIGHT, _HALF_POINT_COST = 9, 100, 1000, 10**6
_UNBALANCED_COST, _MISSED_ROUND_COST, _UNPLAYED_POINT_COST = _COLOUR_WEIGHT * UNBALANCED, 10**10, 10**12

Round = list[Pair]


def can_pair(tournament: Tournament, players: list[int]) -> bool:
    """Whether there is another round in which each of these players has a new opponent or the bye."""
    if tournament.round >= tournament.conditions.rounds:
        return False
    # While each has met fewer than half of the others, there is always another round.
    if len(players) > 2 * tournament.round + 2:
        return True
    possible = _costs(PastRounds(tournament), players, combinations(players, 2))
    return len(cheapest_pairs(possible)) == (len(players) + 1) // 2


def pair_round(tournament: Tournament) -> Pairings:
    past, field = PastRounds(tournament), tournament.field
    is_small, wanted = len(field) < 2 * tournament.conditions.rounds, (len(field) + 1) // 2
    order = sorted(field, key=lambda one: (past.half_points[one], past.is_wooden[one], past.rng.random()))
    costs = _costs(past, field, combinations(field, 2) if is_small else neighbours(order, NEIGHBOURS))
    chosen = cheapest_pairs(costs)
    if len(chosen) < wanted or any(costs[pair] >= _UNBALANCED_COST for pair in chosen if BYE not in pair):
        chosen = cheapest_pairs(costs := _costs(past, field, combinations(field, 2)))
    schedule = (_full_schedule(tournament, past, costs, chosen) if is_small else []) or [
        _coloured(past, chosen)
    ]
    pairs = [pair for pair in schedule[0] if BYE not in pair]
    pairs.sort(key=lambda pair: sorted(-past.half_points[one] for one in pair))
    bye = next((max(pair) for pair in schedule[0] if BYE in pair), None)
    return Pairings(pairs, bye, tuple(map(tuple, schedule[1:])))


def _coloured(past: PastRounds, pairs: Round) -> Round:
    return [pair if BYE in pair else past.coloured(pair) for pair in pairs]


def _costs(past: PastRounds, field: list[int], pairs: Iterable[Pair]) -> dict[Pair, int]:
    half, noise = past.half_points, past.rng.random
    costs = {
        (one, other): _HALF_POINT_COST * (half[one] - half[other]) ** 2
        + _COLOUR_WEIGHT * past.colour_cost(one, other)
        + _MIXED_COST * past.is_mixed(one, other)
        + int(_NOISE * noise())
        for one, other in pairs
        if (one, other) not in past.meetings
    }
    if len(field) % 2:
        fewest, lowest = min(past.byes[one] for one in field), min(half[one] for one in field)
        # A low score that comes from missed rounds must not earn the bye's free point.
        costs |= {
            (BYE, one): _UNPLAYED_POINT_COST * past.unplayed_points[one]
            + _MISSED_ROUND_COST * past.missed(one)
            + _HALF_POINT_COST * (half[one] - lowest + 2) ** 2
            + int(_NOISE * noise())
            for one in field
            if past.byes[one] == fewest
        }
    return costs


def _full_schedule(
    tournament: Tournament, past: PastRounds, costs: dict[Pair, int], best: Round
) -> list[Round]:
    """Pairs this round and as many later ones as it can, to prove that this round leads to no dead end."""
    if not tournament.round:
        return berger_rounds(_seating_for(_coloured(past, best)))
    unmet = min(sum(one in pair for pair in costs) for one in tournament.field)
    most = min(tournament.conditions.rounds - tournament.round, unmet)
    found = (_schedule_of(count, tournament, past, costs, best) for count in range(most, 0, -1))
    return next(filter(None, found), [])


def _seating_for(first: Round) -> list[int]:
    """Orders the players so that `berger_rounds` begins with these pairs. A bye's pair sorts first."""
    (hub, own), *others = first
    ring = [own, *(one for one, _ in others), *(other for _, other in reversed(others))]
    return ring if hub == BYE else [*ring, hub]


def _schedule_of(
    count: int, tournament: Tournament, past: PastRounds, costs: dict[Pair, int], best: Round
) -> list[Round]:
    """Returns `count` rounds, or none. The bye never goes to more unplayed points than it does in `best`."""

    def unplayed_points(pairs: Round) -> int:
        return sum(past.unplayed_points[max(pair)] for pair in pairs if BYE in pair)

    spare = [list(pairs) for pairs in tournament.spare_rounds]
    spare = [
        each for each in spare if len(each) == len(best) and all(sorted_pair(*pair) in costs for pair in each)
    ]
    schedules = [
        [pairs, *spare[:at], *spare[at + 1 :]] for at, pairs in enumerate(spare) if len(spare) >= count
    ]
    schedules = [schedule for schedule in schedules if _is_balanced(past, schedule[:count])]
    penalised, candidate = dict(costs), best
    for _ in range(CANDIDATES):
        tries = (
            _random_schedule(past, costs.keys(), _coloured(past, candidate), count)
            for _ in range(COMPLETIONS)
        )
        if found := next(filter(None, tries), None):
            schedules.append(found)
            break
        penalised[past.rng.choice(candidate)] += _UNBALANCED_COST // 2
        candidate = cheapest_pairs(penalised)
    schedules = [each for each in schedules if unplayed_points(each[0]) <= unplayed_points(best)]
    return min(schedules, key=lambda each: sum(costs[sorted_pair(*pair)] for pair in each[0]), default=[])


def _add_colours(colour_balance: list[int], pairs: Round) -> None:
    for light, dark in pairs:
        if BYE not in (light, dark):
            colour_balance[light], colour_balance[dark] = colour_balance[light] + 1, colour_balance[dark] - 1


def _is_balanced(past: PastRounds, schedule: list[Round]) -> bool:
    colour_balance, most = (
        list(past.colour_balance),
        max(MAX_COLOUR_IMBALANCE, *map(abs, past.colour_balance)),
    )
    for pairs in schedule:
        _add_colours(colour_balance, pairs)
        if max(map(abs, colour_balance)) > most:
            return False
    return True


def _random_schedule(past: PastRounds, unmet: Iterable[Pair], first: Round, count: int) -> list[Round] | None:
    """Makes one random attempt to extend `first` to `count` rounds, and returns `None` if it fails."""
    schedule, colour_balance, left = [first], list(past.colour_balance), set(unmet)
    while len(schedule) < count:
        _add_colours(colour_balance, schedule[-1])
        left -= {sorted_pair(*pair) for pair in schedule[-1]}
        allowed = (
            pair
            for pair in sorted(left)
            if BYE in pair or not must_unbalance(*(colour_balance[one] for one in pair))
        )
        found = cheapest_pairs({pair: int(99 * past.rng.random()) for pair in allowed})
        if len(found) < len(first):
            return None
        schedule.append(
            [pair[::-1] if colour_balance[pair[0]] > colour_balance[pair[1]] else pair for pair in found]
        )
    return schedule if _is_balanced(past, schedule) else None
