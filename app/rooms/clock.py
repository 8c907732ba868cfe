"""A game clock with an increment. It holds no time of its own: it is handed the time."""

from dataclasses import dataclass, replace

from app.refusals import Malformed
from app.text import Text

LONGEST = 24 * 3600
LONGEST_INCREMENT = 3600


@dataclass(frozen=True, slots=True)
class Clock:
    initial: tuple[float, ...]
    increment: float
    left: tuple[float, ...]
    """Each seat's seconds, as they stood at `since`."""
    since: float | None = None
    """When the seat to move began to think; `None` while the clock stands."""

    def left_at(self, now: float, turn: int) -> tuple[float, ...]:
        if self.since is None:
            return self.left
        return self._with(turn, max(0, self.left[turn] - max(0, now - self.since)))

    def runs_out_at(self, turn: int) -> float | None:
        return None if self.since is None else self.since + self.left[turn]

    def started(self, now: float) -> "Clock":
        return replace(self, since=now)

    def stopped(self, now: float, turn: int) -> "Clock":
        return replace(self, left=self.left_at(now, turn), since=None)

    def pressed(self, now: float, turn: int, earns_increment: bool = True) -> "Clock":
        if self.since is None:
            return self
        seconds = self.left_at(now, turn)[turn] + self.increment * earns_increment
        return replace(self, left=self._with(turn, seconds), since=now)

    def _with(self, turn: int, seconds: float) -> tuple[float, ...]:
        return (*self.left[:turn], seconds, *self.left[turn + 1 :])


def new_clock(initial: tuple[float, ...], increment: float) -> Clock:
    if not all(0 < seconds <= LONGEST for seconds in initial):
        raise Malformed("bad_clock", Text("A clock must start above zero, and at no more than 24 hours."))
    if not 0 <= increment <= LONGEST_INCREMENT:
        raise Malformed("bad_clock", Text("The increment must be from 0 to 3600 seconds."))
    return Clock(initial, increment, initial)
