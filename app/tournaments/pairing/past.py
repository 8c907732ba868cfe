"""Summarises the rounds so far for pairing the next: scores, meetings, byes and colours."""

import random
from collections import Counter
from typing import NamedTuple

from app.tournaments.pairing.matching import sorted_pair
from app.tournaments.standings import scores
from app.tournaments.tournament import Match, Pair, Tournament
from pylos.rules.game import Reason

MAX_COLOUR_IMBALANCE = 2
"""How many more games a player may have with one colour than with the other."""
UNBALANCED = 1_000_000


class Pairings(NamedTuple):
    """The pairs and the bye chosen for a round that has not yet begun."""

    pairs: list[Pair]
    bye: int | None = None
    spare_rounds: tuple[tuple[Pair, ...], ...] = ()


class PastRounds:
    def __init__(self, tournament: Tournament) -> None:
        self.half_points = [round(2 * score) for score in scores(tournament)]
        self.meetings = Counter(sorted_pair(*match.pair) for match in tournament.matches)
        self.byes = Counter(bye.entrant for bye in tournament.byes)
        self.unplayed_points = Counter(
            match.pair[match.result.winner]
            for match in tournament.matches
            if match.is_forfeited and match.result and match.result.winner is not None
        ) + Counter(bye.entrant for bye in tournament.byes if tournament.bye_points(bye.round))
        self.is_wooden = [entrant.person is None for entrant in tournament.entrants]
        self._games_attended = Counter(one for match in tournament.matches for one in _attendees(match))
        self.rng = random.Random(f"{tournament.id} {tournament.round}")
        self._round = tournament.round
        self.colour_balance = [0] * len(tournament.entrants)
        self._runs = [0] * len(tournament.entrants)
        for match in tournament.matches:
            for entrant, step in ((match.light, 1), (match.dark, -1)):
                self.colour_balance[entrant] += step
                self._runs[entrant] = step + (self._runs[entrant] if self._runs[entrant] * step > 0 else 0)

    def missed(self, entrant: int) -> int:
        return self._round - self._games_attended[entrant] - self.byes[entrant]

    def is_mixed(self, one: int, other: int) -> bool:
        """Whether only one of the two has a device, which would go unused."""
        return self.is_wooden[one] != self.is_wooden[other]

    def colour_cost(self, one: int, other: int) -> int:
        """Returns a pair's colour cost: most for breaking the imbalance limit, then for three in a row."""
        colour_balance, runs = self.colour_balance, self._runs
        if must_unbalance(colour_balance[one], colour_balance[other]):
            return UNBALANCED
        cost = 30 if colour_balance[one] * colour_balance[other] > 0 else 0
        if runs[one] * runs[other] > 0:
            cost += 60 if min(abs(runs[one]), abs(runs[other])) >= 2 else 10
        return cost

    def coloured(self, pair: Pair) -> Pair:
        """Orders a pair as Light and Dark. Light goes to whoever has had it less, or less recently."""
        light, dark = sorted(
            pair, key=lambda one: (self.colour_balance[one], self._runs[one], self.rng.random())
        )
        return light, dark


def _attendees(match: Match) -> tuple[int, ...]:
    if not match.result or match.result.reason != Reason.NO_START:
        return match.pair
    return () if match.result.winner is None else (match.pair[match.result.winner],)


def must_unbalance(one: int, other: int) -> bool:
    """Whether one of two players must exceed the limit, given each one's Light games minus Dark games."""
    return one * other > 0 and min(abs(one), abs(other)) >= MAX_COLOUR_IMBALANCE
