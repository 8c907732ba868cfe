"""Round-robin pairing: everybody meets everybody, once or twice."""

from collections import Counter
from itertools import combinations

from app.tournaments.pairing.matching import berger_rounds, cheapest_pairs, sorted_pair
from app.tournaments.pairing.past import Pairings, PastRounds
from app.tournaments.tournament import Pair, Tournament


def _times(tournament: Tournament) -> int:
    return 2 if tournament.conditions.double else 1


def unplayed(tournament: Tournament, players: list[int]) -> Counter[Pair]:
    every = Counter(dict.fromkeys(combinations(players, 2), _times(tournament)))
    return every - Counter(sorted_pair(*match.pair) for match in tournament.matches)


def can_pair(tournament: Tournament, players: list[int]) -> bool:
    return bool(unplayed(tournament, players))


def rounds_left(tournament: Tournament) -> int:
    """Returns the fewest rounds that can remain. Latecomers and missed rounds can add more."""
    left = unplayed(tournament, tournament.field)
    busiest = max(Counter(one for pair in left.elements() for one in pair).values(), default=0)
    return max(busiest, -(-left.total() // max(1, len(tournament.field) // 2)))


def pair_round(tournament: Tournament) -> Pairings:
    """Follows the fixed schedule unless there are latecomers. The rest are matched, most games left first."""
    past, field, left = PastRounds(tournament), tournament.field, unplayed(tournament, tournament.field)
    pairs = [pair for pair in _scheduled(tournament) if left[sorted_pair(*pair)]]
    free = set(field).difference(*pairs)
    to_play = Counter(one for pair in left.elements() for one in pair)
    costs = {
        (one, other): 1000 * (past.meetings[one, other] - 2 * (to_play[one] + to_play[other]))
        + min(999, past.colour_cost(one, other))
        for one, other in left
        if one in free and other in free
    }
    pairs += map(past.coloured, cheapest_pairs(costs))
    met_as = {match.pair for match in tournament.matches}
    pairs = [pair[::-1] if pair in met_as else pair for pair in pairs]
    # A player gets one bye in each cycle, and none while making up rounds that they missed.
    fewest = min(_times(tournament) - 1, *(past.byes[one] for one in field))
    resting = sorted(set(field).difference(*pairs))
    due = (one for one in resting if past.byes[one] == fewest and not past.missed(one))
    return Pairings(pairs, next(due, None) if len(resting) == 1 else None)


def _scheduled(tournament: Tournament) -> list[Pair]:
    if not set(tournament.field) <= set(tournament.starters):
        return []
    rounds = berger_rounds(tournament.starters) * _times(tournament)
    return rounds[tournament.round] if tournament.round < len(rounds) else []
