"""Round-robin pairing: everybody meets everybody, once or twice."""

from collections import Counter
from itertools import combinations

from app.tournaments.pairing.matching import BYE, berger_rounds, cheapest_pairs, sorted_pair
from app.tournaments.pairing.past import Pairings, PastRounds
from app.tournaments.tournament import Pair, Tournament


def _times(tournament: Tournament) -> int:
    return 2 if tournament.conditions.double else 1


def unplayed(tournament: Tournament, players: list[int]) -> Counter[Pair]:
    every = Counter(dict.fromkeys(combinations(players, 2), _times(tournament)))
    return every - Counter(sorted_pair(*match.pair) for match in tournament.matches)


def _games_each(left: Counter[Pair]) -> Counter[int]:
    return Counter(one for pair in left.elements() for one in pair)


def fewest_rounds(left: Counter[Pair]) -> int:
    """No round lowers this by more than one. A schedule can rarely need more."""
    to_play = _games_each(left)
    return max([-(-left.total() // max(1, len(to_play) // 2)), *to_play.values()])


def _greedy_schedule(past: PastRounds, left: Counter[Pair], noise: int) -> list[list[Pair]]:
    """Each round has as many games as it can, and first those of whoever has most still to play."""
    schedule = []
    while left:
        to_play = _games_each(left)
        most = max(to_play.values())
        costs = {
            pair: 1000 * sum(min(most - to_play[one], 9) + 20 * (to_play[one] < most) for one in pair)
            + 500 * (left[pair] < 2)
            + min(99, past.colour_cost(*pair))
            + past.rng.randint(0, noise)
            for pair in left
        }
        schedule.append(cheapest_pairs(costs))
        left = left - Counter(schedule[-1])
    return schedule


def _short_schedule(tournament: Tournament, past: PastRounds, left: Counter[Pair]) -> list[list[Pair]]:
    """The shortest is hard to find, so the best of a few is taken. The last round's plan is one of them."""
    kept = [[pair for pair in pairs if left[pair]] for pairs in tournament.spare_rounds]
    best = list(filter(None, kept)) if Counter(pair for pairs in kept for pair in pairs) == left else None
    for attempt in range(2 + 4000 // len(tournament.field) ** 2):
        if best and len(best) == fewest_rounds(left):
            break
        tried = _greedy_schedule(past, left, 3000 if attempt else 0)
        best = min(best or tried, tried, key=len)
    assert best
    return best


def pair_round(tournament: Tournament) -> Pairings:
    past, field, left = PastRounds(tournament), tournament.field, unplayed(tournament, tournament.field)
    later: list[list[Pair]] = []
    if not (pairs := _by_the_table(tournament, left)):
        first, *later = _short_schedule(tournament, past, left)
        pairs = list(map(past.coloured, first))
    met_as = {match.pair for match in tournament.matches}
    pairs = [pair[::-1] if pair in met_as else pair for pair in pairs]
    # A player gets one bye in each cycle, and none while making up rounds that they missed.
    fewest = min(_times(tournament) - 1, *(past.byes[one] for one in field))
    resting = sorted(set(field).difference(*pairs))
    due = (one for one in resting if past.byes[one] == fewest and not past.missed(one))
    return Pairings(pairs, next(due, None) if len(resting) == 1 else None, tuple(map(tuple, later)))


def _by_the_table(tournament: Tournament, left: Counter[Pair]) -> list[Pair]:
    """Returns the round of Berger's table, if its remaining rounds are exactly the games that are left."""
    rounds = (berger_rounds(tournament.starters) * _times(tournament))[tournament.round :]
    games = [[pair for pair in pairs if BYE not in pair] for pairs in rounds]
    return games[0] if Counter(sorted_pair(*pair) for pairs in games for pair in pairs) == left else []
