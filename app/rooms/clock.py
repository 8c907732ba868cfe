"""A game clock, with an increment or with days for each move. It is always handed the time."""

from dataclasses import dataclass, replace

from pylos.refusals import Malformed
from pylos.text import Text

DAY = LONGEST = 24 * 3600
DAYS = (1, 3, 7, 14)
LONGEST_INCREMENT = 3600
# A seat's quota for lag starts at three moves' refill, and holds at most five.
FIRST_QUOTA, FULL_QUOTA = 3, 5


@dataclass(frozen=True, slots=True)
class Clock:
    initial: tuple[float, ...]
    increment: float
    left: tuple[float, ...]
    """Each seat's seconds, as they stood at `since`."""
    since: float | None = None
    """When the seat to move began to think; `None` while the clock stands."""
    quota: tuple[float, ...] | None = None
    """How much time on the network each seat may yet get back; `None` until one has asked."""
    lag: tuple[float, ...] = (0, 0)
    """What each seat got back for its last move, as far as its quota would cover that again."""
    days: int = 0
    """In a slow game each move has this long, and nothing is carried over."""

    def afresh(self, swapped: bool = False) -> "Clock":
        initial = self.initial[:: -1 if swapped else 1]
        return Clock(initial, self.increment, initial, days=self.days)

    def left_at(self, now: float, turn: int) -> tuple[float, ...]:
        if self.since is None:
            return self.left
        return _with(self.left, turn, max(0, self.left[turn] - max(0, now - self.since)))

    def runs_out_at(self, turn: int) -> float | None:
        return None if self.since is None else self.since + self.left[turn]

    def falls_at(self, turn: int) -> float | None:
        """The flag waits as long as the last move's lag, since a move made in time may be on its way."""
        return None if self.since is None else self.since + self.left[turn] + self.lag[turn]

    def refunded(self, turn: int, lag: float) -> "Clock":
        """Give back a move's lag. Only the player's page knows it, so a quota bounds what a lie can gain."""
        if self.since is None or not (lag or self.quota):
            return self
        refill = min(1, 0.4 + (min(self.initial) + 20 * self.increment) / 200)
        quota = self.quota or (FIRST_QUOTA * refill,) * len(self.left)
        refund = min(max(0, lag), quota[turn])
        return replace(
            self,
            since=self.since + refund,
            quota=_with(quota, turn, min(FULL_QUOTA * refill, quota[turn] - refund + refill)),
            lag=_with(self.lag, turn, min(refund, quota[turn] - refund + refill)),
        )

    def started(self, now: float) -> "Clock":
        return replace(self, since=now, left=self.initial if self.days else self.left)

    def stopped(self, now: float, turn: int) -> "Clock":
        return replace(self, left=self.left_at(now, turn), since=None)

    def without_increment(self, seat: int) -> "Clock":
        """Take an undone move's increment back, but never so much that the flag falls at once."""
        seconds = max(self.left[seat] - self.increment, min(self.left[seat], 1))
        return replace(self, left=_with(self.left, seat, seconds))

    def pressed(self, now: float, turn: int) -> "Clock":
        if self.since is None:
            return self
        seconds = self.initial[turn] if self.days else self.left_at(now, turn)[turn] + self.increment
        return replace(self, left=_with(self.left, turn, seconds), since=now)


def _with(each: tuple[float, ...], turn: int, seconds: float) -> tuple[float, ...]:
    return (*each[:turn], seconds, *each[turn + 1 :])


def new_clock(initial: tuple[float, ...], increment: float) -> Clock:
    if not all(0 < seconds <= LONGEST for seconds in initial):
        raise Malformed("bad_clock", Text("A clock must start above zero, and at no more than 24 hours."))
    if not 0 <= increment <= LONGEST_INCREMENT:
        raise Malformed("bad_clock", Text("The increment must be from 0 to 3600 seconds."))
    return Clock(initial, increment, initial)


def slow_clock(days: int) -> Clock:
    if days not in DAYS:
        raise Malformed("bad_clock", Text("A slow game has 1, 3, 7 or 14 days for each move."))
    return Clock((days * DAY,) * 2, 0, (days * DAY,) * 2, days=days)
