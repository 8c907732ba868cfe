"""The ideas on the strategy page. benchmarks/study.py checks each percentage against the table."""

from functools import cache
from typing import NamedTuple

from app.study.collection import matching
from app.study.puzzles import Puzzle
from app.study.themes import Theme
from pylos.text import Text


class Idea(NamedTuple):
    theme: Theme
    title: Text
    advice: Text
    claim: Text
    """A sentence whose value `n` is the percentage of positions in which the idea holds."""


@cache
def simplest_puzzles(theme: Theme) -> list[Puzzle]:
    """Returns the four simplest puzzles of a theme: one as an example, and three to solve."""

    def clutter(puzzle: Puzzle) -> tuple[int, ...]:
        return (len(puzzle.themes), len(puzzle.turns[0].right), puzzle.difficulty, puzzle.opening.count(" "))

    return sorted(matching(theme), key=clutter)[:4]


IDEAS = (
    Idea(
        Theme.APEX,
        Text("Count the reserves"),
        Text(
            "If nobody saves another sphere, the smaller reserve runs out first, and with equal reserves "
            "the player to move does. Count before every move."
        ),
        Text("A player to move who is two or more spheres ahead wins %(n)s times in 100.", n=93),
    ),
    Idea(
        Theme.SQUARE,
        Text("Make squares"),
        Text("A square gives back up to two spheres, which is as much as two raises."),
        Text("A player to move who can make a square wins %(n)s times in 100.", n=83),
    ),
    Idea(
        Theme.BLOCK,
        Text("Block theirs"),
        Text(
            "Three of one colour beside an open fourth cell are a threat. Look for it before anything else."
        ),
        Text("Where the opponent's square can be stopped, stopping it is best %(n)s times in 100.", n=70),
    ),
    Idea(
        Theme.RAISE,
        Text("Raise rather than place"),
        Text("A raise is a turn that costs no sphere. Mind the hole that it leaves."),
        Text("Where a sphere can be raised, raising one is best %(n)s times in 100.", n=62),
    ),
    Idea(
        Theme.WAIT,
        Text("Don't build their step"),
        Text(
            "Whoever puts the fourth sphere under a cell lets the other player raise onto it first. "
            "Wait elsewhere."
        ),
        Text("Where you can choose, leaving the opponent no raise is best %(n)s times in 100.", n=74),
    ),
    Idea(
        Theme.TAKE_BACK,
        Text("Choose what you take back"),
        Text("Every sphere that you take back opens a cell, for your next square or for theirs."),
        Text(
            "Where a square wins, some wrong pair of spheres throws the win away in %(n)s positions of 100.",
            n=72,
        ),
    ),
)
