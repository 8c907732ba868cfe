"""Tracks a person's puzzle level and streak, and chooses their next puzzle."""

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
    """The puzzle's id, or `room:ply` for a mistake from the person's own game."""
    solved: bool
    unaided: bool
    """Whether it was solved at the first try, with no hint."""


class PuzzleProgress(NamedTuple):
    attempts: Sequence[Attempt] = ()
    """The person's attempts, oldest first."""

    @property
    def solved(self) -> set[str]:
        return {attempt.puzzle for attempt in self.attempts if attempt.solved}

    @property
    def tried(self) -> list[tuple[Puzzle, Attempt]]:
        puzzles = every_puzzle()
        return [(puzzles[each.puzzle], each) for each in self.attempts if each.puzzle in puzzles]

    @property
    def level(self) -> int:
        """The person's level. Solving an easier puzzle, or failing a harder one, doesn't change it."""
        level = float(DIFFICULTIES[0])
        for puzzle, attempt in self.tried:
            if attempt.unaided and puzzle.difficulty >= int(level):
                level = min(level + UP, DIFFICULTIES[-1] + DOWN)
            elif not attempt.unaided and puzzle.difficulty <= int(level):
                level = max(level - DOWN, DIFFICULTIES[0])
        return int(level)

    def next_puzzle(self, theme: Theme | None, rng: random.Random, but: str | None = None) -> Puzzle:
        """Picks a puzzle: an untried one if possible, else an unsolved one, nearest to the level."""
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
        """Returns the streak's length on `day`. A streak ends once a whole day has been missed."""
        return self.days if self.last in (day, _day_before(day)) else 0


def streak_of(days: Collection[str]) -> Streak:
    day, count = (last := max(days, default="")), 0
    while day in days:
        day, count = _day_before(day), count + 1
    return Streak(count, last)


def _day_before(day: str) -> str:
    return (date.fromisoformat(day) - timedelta(days=1)).isoformat()
