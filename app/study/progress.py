"""How somebody is doing at puzzles, and which comes next."""

import random
from collections.abc import Collection, Sequence
from datetime import date, timedelta
from typing import NamedTuple

from app.study.collection import every_puzzle, matching
from app.study.puzzles import DIFFICULTIES, Puzzle
from app.study.themes import Theme

# The level settles where about two of three are solved at the first try.
UP, DOWN = 0.25, 0.5


class Attempt(NamedTuple):
    puzzle: str
    """Its id; or for a mistake of one's own, its room and ply."""
    solved: bool
    unaided: bool
    """At the first try, with no hint."""


class PuzzleProgress(NamedTuple):
    attempts: Sequence[Attempt] = ()
    """The oldest first."""

    @property
    def solved(self) -> set[str]:
        return {attempt.puzzle for attempt in self.attempts if attempt.solved}

    @property
    def tried(self) -> list[tuple[Puzzle, Attempt]]:
        puzzles = every_puzzle()
        return [(puzzles[each.puzzle], each) for each in self.attempts if each.puzzle in puzzles]

    @property
    def level(self) -> int:
        """A puzzle far from it, such as the day's, says nothing unless the result is a surprise."""
        level = float(DIFFICULTIES[0])
        for puzzle, attempt in self.tried:
            if attempt.unaided and puzzle.difficulty >= int(level):
                level = min(level + UP, DIFFICULTIES[-1] + DOWN)
            elif not attempt.unaided and puzzle.difficulty <= int(level):
                level = max(level - DOWN, DIFFICULTIES[0])
        return int(level)

    def next_puzzle(self, theme: Theme | None, rng: random.Random, but: str | None = None) -> Puzzle:
        """One that is new, failing that one that is unsolved, and as near to the level as can be."""
        level, solved, tried = self.level, self.solved, {attempt.puzzle for attempt in self.attempts}
        return min(
            matching(theme),
            key=lambda each: (
                each.id == but,
                each.id in solved,
                each.id in tried,
                abs(each.difficulty - level),
                rng.random(),
            ),
        )


class Streak(NamedTuple):
    days: int = 0
    last: str = ""
    """The latest day whose puzzle was solved on that day."""

    def on(self, day: str) -> int:
        """It lasts until a whole day has been missed."""
        return self.days if self.last in (day, _day_before(day)) else 0


def streak_of(days: Collection[str]) -> Streak:
    day, count = (last := max(days, default="")), 0
    while day in days:
        day, count = _day_before(day), count + 1
    return Streak(count, last)


def _day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(days=1)).isoformat()
