"""How far somebody has come alone: their step against the computer, and their place in the course."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import NamedTuple

from pylos.computer.levels import LADDER, Opponent

STEPS = tuple(LADDER)
LOSSES_TO_GO_DOWN = 2
GAMES_KEPT = 50


def star_for(opponent: Opponent) -> int:
    """Return the opponent's bit among a person's stars."""
    return 1 << opponent.level + 8 * (opponent.step - 1)


class LadderGame(NamedTuple):
    """A finished game that counts for the ladder."""

    opponent: Opponent
    seat: int
    rules: str
    score: float
    had_help: bool
    to_retry: str | None
    """Its room, if it was long enough to have mistakes that are worth a look."""


@dataclass(frozen=True, slots=True)
class Progress:
    trail: tuple[int, ...] = (0,)
    """Their place in `STEPS` before and after each of their latest games. The last is where they stand."""
    losses: int = 0
    """How many games in a row they have lost since their step last changed."""
    seat: int = 0
    rules: str = "classic"
    """The seat and the rules of their next game."""
    played_at: float = 0
    to_retry: str | None = None
    """A lost game whose mistakes they have yet to look at."""
    is_studying: bool = False
    """Whether they are in the middle of a chapter, or have lost so often that one would help."""
    learnt: tuple[str, ...] = ()
    """The tasks of the course that they have solved."""
    was_offered_a_link: bool = False

    @property
    def opponent(self) -> Opponent:
        return STEPS[self.trail[-1]]

    @property
    def has_moved_down(self) -> bool:
        return len(self.trail) > 1 and self.trail[-1] < self.trail[-2]

    def after(self, game: LadderGame, now: float) -> "Progress":
        """A win over a lower step moves nothing, nor does a loss to a higher one."""
        place, losses = self.trail[-1], self.losses
        if game.score == 1:
            losses = 0
            if game.opponent >= self.opponent:
                # Hints beat anybody, so a win with help says little about that opponent.
                beaten = place if game.had_help else sum(step < game.opponent for step in STEPS)
                place = min(beaten + 1, len(STEPS) - 1)
        elif game.score == 0 and game.opponent <= self.opponent:
            losses += 1
        goes_down = losses >= LOSSES_TO_GO_DOWN
        return replace(
            self,
            trail=(*self.trail[-GAMES_KEPT:], max(0, place - goes_down)),
            losses=0 if goes_down else losses,
            seat=1 - game.seat,
            rules=game.rules,
            played_at=now,
            to_retry=game.to_retry if game.score == 0 else None,
            is_studying=goes_down,
        )

    def having_learnt(self, tasks: Iterable[str]) -> "Progress":
        return replace(self, learnt=tuple(sorted({*self.learnt, *tasks})))

    def merged_with(self, other: "Progress") -> "Progress":
        """The higher step is kept, with its past."""
        further = max(self, other, key=lambda each: (each.trail[-1], each.played_at))
        was_offered = self.was_offered_a_link or other.was_offered_a_link
        return replace(further.having_learnt(self.learnt + other.learnt), was_offered_a_link=was_offered)
