"""Arena pairing: players are paired again as soon as they finish a game."""

import math
from itertools import combinations

from app.tournaments.pairing.matching import cheapest_pairs, neighbours
from app.tournaments.pairing.past import Pairings, PastRounds
from app.tournaments.tournament import Tournament

REST_SECONDS = 3.0
"""The pause after a game, in which the players can see how it ended."""
# Two who have just met wait this long for each running game, which may free a new opponent, up to a limit.
REPEAT_DELAY, MAX_REPEAT_DELAY = 3.0, 20.0
MAX_GAMES, MAX_GAMES_EACH = 10_000, 200
NEIGHBOURS = 16


class Queue:
    """The entrants who are not playing, ordered by how long they have waited, longest first."""

    def __init__(self, tournament: Tournament) -> None:
        self._ready_at: dict[int, float] = {}
        self._last: dict[int, int] = {}
        games = [0] * len(tournament.entrants)
        for match in tournament.matches:
            for own, other in (match.pair, match.pair[::-1]):
                self._ready_at[own], self._last[own] = (match.ended_at or 0) + REST_SECONDS, other
                games[own] += 1
        free = [one for one in tournament.field if one not in tournament.playing]
        self.players = sorted((one for one in free if games[one] < MAX_GAMES_EACH), key=self.ready_at)
        if len(tournament.matches) >= MAX_GAMES:
            self.players = []
        self._repeat_delay = min(MAX_REPEAT_DELAY, REPEAT_DELAY * len(tournament.running))

    def ready_at(self, one: int) -> float:
        return self._ready_at.get(one, 0)

    def have_just_met(self, one: int, other: int) -> bool:
        return (self._last.get(one), self._last.get(other)) == (other, one)

    def may_meet_at(self, one: int, other: int) -> float:
        both_ready = max(self.ready_at(one), self.ready_at(other))
        if not self.have_just_met(one, other):
            return both_ready
        # Any third player is ready within the rest, and is worth waiting for.
        return math.inf if len(self.players) > 2 else both_ready + self._repeat_delay


def next_pairing_at(tournament: Tournament) -> float | None:
    """Returns when a pair is next ready. It checks only three, since two of those have not just met."""
    queue = Queue(tournament)
    return min((queue.may_meet_at(*pair) for pair in combinations(queue.players[:3], 2)), default=None)


def pair_round(tournament: Tournament, now: float) -> Pairings:
    past, queue = PastRounds(tournament), Queue(tournament)
    # Players who are almost ready are included, or those who finish together would only meet each other.
    ready = [one for one in queue.players if queue.ready_at(one) <= now + REST_SECONDS / 2]
    ready = ready[: len(ready) // 2 * 2] if len(ready) > 3 else ready
    queue_rank = {
        one: sum(queue.ready_at(other) < queue.ready_at(one) for other in ready[:3]) for one in ready
    }
    order = sorted(ready, key=lambda one: (past.half_points[one], past.rng.random()))
    costs = {
        (one, other): 1_000_000 * queue.have_just_met(one, other)
        + 100_000 * (queue_rank[one] + queue_rank[other])
        + 400 * past.meetings[one, other]
        + 100 * abs(past.half_points[one] - past.half_points[other])
        + min(500, past.colour_cost(one, other))
        + past.is_mixed(one, other)
        for one, other in neighbours(order, NEIGHBOURS)
        if not queue.have_just_met(one, other) or queue.may_meet_at(one, other) <= now
    }
    return Pairings([past.coloured(pair) for pair in cheapest_pairs(costs)])
