import random

from app.study.collection import matching
from app.study.progress import Attempt, PuzzleProgress, streak_of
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
    streak = streak_of({"2026-12-27", "2026-12-30", "2026-12-31", "2027-01-01"})
    assert [streak.on(f"2027-01-0{day}") for day in (1, 2, 3)] == [3, 3, 0]
    assert streak_of(set()).on("2027-01-01") == 0
