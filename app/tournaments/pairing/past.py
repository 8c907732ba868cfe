"""What the rounds so far mean for the next."""

import random
from collections import Counter
from typing import NamedTuple

from app.rules.game import Reason
from app.tournaments.pairing.matching import either_way
from app.tournaments.standings import scores
from app.tournaments.tournament import Match, Pair, Tournament

MOST_OF_A_COLOUR = 2
"""More than of the other."""
UNBALANCED = 1_000_000


class Draw(NamedTuple):
    """A round before it begins."""

    pairs: list[Pair]
    bye: int | None = None
    spare_rounds: tuple[tuple[Pair, ...], ...] = ()


class Past:
    def __init__(self, tournament: Tournament) -> None:
        self.half_points = [round(2 * score) for score in scores(tournament)]
        self.meetings = Counter(either_way(*match.pair) for match in tournament.matches)
        self.byes = Counter(bye.entrant for bye in tournament.byes)
        self._came = Counter(one for match in tournament.matches for one in _came_to(match))
        self.chance = random.Random(f"{tournament.id} {tournament.round}")
        self._round = tournament.round
        self.lights = [0] * len(tournament.entrants)
        self._runs = [0] * len(tournament.entrants)
        for match in tournament.matches:
            for entrant, step in ((match.light, 1), (match.dark, -1)):
                self.lights[entrant] += step
                self._runs[entrant] = step + (self._runs[entrant] if self._runs[entrant] * step > 0 else 0)

    def missed(self, entrant: int) -> int:
        return self._round - self._came[entrant] - self.byes[entrant]

    def colour_cost(self, one: int, other: int) -> int:
        """Of the better way round: dearest for a third game more of one colour, then a third in a row."""
        lights, runs = self.lights, self._runs
        if must_unbalance(lights[one], lights[other]):
            return UNBALANCED
        cost = 30 if lights[one] * lights[other] > 0 else 0
        if runs[one] * runs[other] > 0:
            cost += 60 if min(abs(runs[one]), abs(runs[other])) >= 2 else 10
        return cost

    def coloured(self, pair: Pair) -> Pair:
        """Light goes to whoever has had it less, or less lately."""
        light, dark = sorted(pair, key=lambda one: (self.lights[one], self._runs[one], self.chance.random()))
        return light, dark


def _came_to(match: Match) -> tuple[int, ...]:
    if not match.result or match.result.reason != Reason.NO_START:
        return match.pair
    return () if match.result.winner is None else (match.pair[match.result.winner],)


def must_unbalance(one: int, other: int) -> bool:
    """Each is a player's games as Light, less those as Dark."""
    return one * other > 0 and min(abs(one), abs(other)) >= MOST_OF_A_COLOUR
