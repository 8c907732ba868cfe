"""Glicko-2, by Mark Glickman. Every game is a rating period of its own, and so is every idle week."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

TAU = 0.5
PROVISIONAL_ABOVE = 110
MIN_DEVIATION, MAX_DEVIATION = 45, 350
IDLE_PERIOD = 7 * 24 * 3600
_START, _SCALE, _TOLERANCE = 1500, 400 / math.log(10), 1e-6


class Rating(NamedTuple):
    value: float = _START
    deviation: float = MAX_DEVIATION
    volatility: float = 0.06
    games: int = 0
    at: float = 0
    """When it last changed."""

    @property
    def is_provisional(self) -> bool:
        return self.deviation > PROVISIONAL_ABOVE

    def as_of(self, now: float) -> "Rating":
        """Widen the deviation for each idle week."""
        idle = max(0, now - self.at) // IDLE_PERIOD
        grown = math.sqrt(self.deviation**2 + idle * (self.volatility * _SCALE) ** 2)
        return self._replace(deviation=min(MAX_DEVIATION, grown))


def after_a_game(own: Rating, other: Rating, score: float, now: float) -> Rating:
    rating = after_a_period(own.as_of(now), [(other.as_of(now), score)])
    return rating._replace(deviation=min(MAX_DEVIATION, max(MIN_DEVIATION, rating.deviation)), at=now)


def after_a_period(own: Rating, games: Sequence[tuple[Rating, float]]) -> Rating:
    """Each game is the opponent's rating and one's own score."""
    information = surprise = 0.0
    for other, score in games:
        weight = 1 / math.sqrt(1 + 3 * (other.deviation / _SCALE / math.pi) ** 2)
        expected = 1 / (1 + math.exp(-weight * (own.value - other.value) / _SCALE))
        information += weight**2 * expected * (1 - expected)
        surprise += weight * (score - expected)
    variance = (own.deviation / _SCALE) ** 2
    volatility = _volatility(own.volatility, variance + 1 / information, surprise / information)
    variance = 1 / (1 / (variance + volatility**2) + information)
    value = own.value + _SCALE * variance * surprise
    return Rating(value, _SCALE * math.sqrt(variance), volatility, own.games + len(games), own.at)


def _volatility(before: float, spread: float, improvement: float) -> float:
    start = math.log(before**2)

    def slope(x: float) -> float:
        total = spread + math.exp(x)
        return math.exp(x) * (improvement**2 - total) / (2 * total**2) - (x - start) / TAU**2

    if improvement**2 > spread:
        far = math.log(improvement**2 - spread)
    else:
        far = start - TAU
        while slope(far) < 0:
            far -= TAU
    return math.exp(_root(slope, start, far) / 2)


def _root(function: Callable[[float], float], kept: float, latest: float) -> float:
    """The Illinois method, between two points that enclose it."""
    at_kept, at_latest = function(kept), function(latest)
    while abs(latest - kept) > _TOLERANCE:
        guess = kept + (kept - latest) * at_kept / (at_latest - at_kept)
        at_guess = function(guess)
        kept, at_kept = (latest, at_latest) if at_guess * at_latest <= 0 else (kept, at_kept / 2)
        latest, at_latest = guess, at_guess
    return kept
