import random
from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from app.study.collection import daily, matching
from app.study.progress import Attempt, PuzzleProgress, day_of_daily, streak_on
from app.study.themes import Theme


def run(count, solves, theme=None):
    attempts, rng = [], random.Random(0)
    for _ in range(count):
        puzzle = PuzzleProgress(attempts).next_puzzle(theme, rng)
        attempts.append(Attempt(puzzle.id, True, solves(puzzle)))
    return PuzzleProgress(attempts)


def test_the_run_settles_at_the_edge_of_what_is_solved_and_repeats_nothing():
    progress = run(60, lambda puzzle: puzzle.difficulty <= 3)
    assert {puzzle.difficulty for puzzle, _ in progress.tried[20:]} == {3, 4}
    assert len(progress.solved) == 60
    assert (run(20, lambda _: True).level, run(20, lambda _: False).level) == (5, 1)


def test_a_theme_goes_on_when_all_of_it_is_solved():
    done = PuzzleProgress([Attempt(puzzle.id, True, True) for puzzle in matching(Theme.WAIT)])
    assert Theme.WAIT in done.next_puzzle(Theme.WAIT, random.Random(0)).themes


def test_a_streak_outlasts_the_night_but_not_a_missed_day():
    solved = {"2026-12-27", "2026-12-30", "2026-12-31", "2027-01-01"}
    assert [streak_on(f"2027-01-0{day}", solved) for day in (1, 2, 3)] == [3, 3, 0]
    assert (streak_on("2026-12-31", solved), streak_on("2027-01-01", set())) == (3, 0)


@pytest.mark.parametrize(
    ("puzzle_of", "solved_at", "counts"),
    [
        ("2027-01-04", "2027-01-04T15:00", True),
        ("2027-01-05", "2027-01-05T17:00", True),
        ("2027-01-05", "2027-01-06T00:01", True),
        ("2027-01-05", "2027-01-06T09:00", False),
        ("2027-01-06", "2027-01-05T09:00", False),
    ],
)
def test_the_puzzle_of_the_day_follows_the_visitors_day(puzzle_of, solved_at, counts):
    zone = ZoneInfo("America/Los_Angeles")
    now = datetime.fromisoformat(solved_at).replace(tzinfo=zone).timestamp()
    assert day_of_daily(daily(puzzle_of).id, now, zone) == (puzzle_of if counts else None)


def test_two_puzzles_in_a_row_never_begin_alike():
    rng, last = random.Random(0), None
    for _ in range(150):
        puzzle = PuzzleProgress().next_puzzle(None, rng, last and last.id)
        assert puzzle.first_move == puzzle.solution[0] != (last and last.solution[0])
        last = puzzle
