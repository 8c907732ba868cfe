"""Tracks a person's puzzle level and streak, and chooses their next puzzle."""

import random
from collections.abc import Collection, Sequence
from datetime import date, timedelta, tzinfo
from typing import NamedTuple

from app.dates import day_of
from app.study.collection import daily, every_puzzle, matching
from app.study.puzzles import DIFFICULTIES, Puzzle
from app.study.themes import Theme

# The level settles where about two of three are solved at the first try.
UP, DOWN = 0.25, 0.5
GRACE = 2 * 3600
"""A puzzle that was opened before midnight still counts for its day this long after."""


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
        """Picks a puzzle: an untried one if possible, else an unsolved one, nearest to the level.

        Its first move differs from that of the puzzle `but`, or else of the last one tried.
        """
        last = every_puzzle().get(but or "") or next((puzzle for puzzle, _ in reversed(self.tried)), None)
        level, solved, tried = self.level, self.solved, {attempt.puzzle for attempt in self.attempts}
        return min(
            matching(theme),
            key=lambda each: (
                last is not None and each.first_move == last.first_move,
                each.id in solved,
                each.id in tried,
                abs(each.difficulty - level),
                rng.random(),
            ),
        )


def day_of_daily(puzzle_id: str, now: float, zone: tzinfo) -> str | None:
    """Returns the day that this puzzle would count for. A first visit is offered the puzzle of UTC's day."""
    days = day_of(now, zone), day_of(now - GRACE, zone), day_of(now)
    return next((day for day in days if daily(day).id == puzzle_id), None)


def streak_on(day: str, solved: Collection[str]) -> int:
    """Counts the days in a row whose puzzles were solved. A streak ends once a whole day has been missed."""
    around = _shifted(day, 1), day, _shifted(day, -1)  # West of Greenwich, the last may be tomorrow's.
    day, count = next((each for each in around if each in solved), day), 0
    while day in solved:
        day, count = _shifted(day, -1), count + 1
    return count


def _shifted(day: str, days: int) -> str:
    return (date.fromisoformat(day) + timedelta(days=days)).isoformat()
