"""The shipped puzzles, against nothing but the rules. benchmarks/study.py holds them against the table."""

from collections import Counter
from datetime import date, timedelta
from functools import cache

import pytest

from app.study.collection import PUZZLES, daily, every_puzzle, id_for, matching
from app.study.puzzles import DIFFICULTIES, GAME
from app.study.themes import Theme
from benchmarks.reviews import is_true
from pylos.computer.book import key_of
from pylos.judging.reasons import reason_against
from pylos.refusals import Refusal
from pylos.rules.harms import Harm
from pylos.text import Text
from tests.slow import in_two_parts


@cache
def wins_within(position, plies):
    return plies > 0 and any(
        loses_within(GAME.play(position, move).position, plies - 1) for move in GAME.legal_moves(position)
    )


@cache
def loses_within(position, plies):
    return bool(GAME.outcome(position)) or (
        plies > 0
        and all(
            wins_within(GAME.play(position, move).position, plies - 1) for move in GAME.legal_moves(position)
        )
    )


def turns_of(puzzle):
    history = puzzle.history
    for question in puzzle.turns:
        yield history, question
        history = history.continued(question.variation_of(question.answer)[:2])


def test_there_are_enough_of_every_kind_and_no_two_are_mirror_images():
    puzzles = every_puzzle()
    assert (len(puzzles) >= 2000, PUZZLES.stat().st_size <= 2_000_000) == (True, True)
    assert [id_for(key_of(puzzle.history.position)) for puzzle in puzzles.values()] == list(puzzles)
    assert min(len(matching(theme)) for theme in Theme) >= 100
    assert min(len(matching(None, difficulty)) for difficulty in DIFFICULTIES) >= 200


@pytest.mark.parametrize("numbers", in_two_parts(len(every_puzzle())))
def test_every_legal_move_has_a_legal_line_and_every_wrong_one_a_short_reason(numbers):
    for puzzle in list(every_puzzle().values())[numbers.start : numbers.stop]:
        assert puzzle.turns[0].wrong
        for history, question in turns_of(puzzle):
            assert sorted([*question.right, *question.wrong]) == sorted(GAME.legal_moves(history.position))
            for move in question.right:
                history.continued(question.variation_of(move))
            for move in question.wrong:
                lines = question.variation_of(move), question.variation_of(question.answer)
                reason = reason_against(history, *lines, Text(""))
                assert reason.kind, (puzzle.id, move)
                if reason.kind in list(Harm):
                    assert is_true(history, reason.kind, move, question.answer), (puzzle.id, move)


@pytest.mark.slow
def test_a_plain_search_proves_the_short_ones():
    proved = Counter()
    for puzzle in [each for each in every_puzzle().values() if each.plies <= 5]:
        start = puzzle.history.position
        assert (wins_within(start, puzzle.plies), wins_within(start, puzzle.plies - 2)) == (True, False)
        proved["puzzles"] += 1
        for history, question in turns_of(puzzle):
            for move in question.right | question.wrong:
                after = GAME.play(history.position, move).position
                if loses_within(after, 4) or wins_within(after, 5):
                    assert (move in question.right) == loses_within(after, 4), (puzzle.id, move)
                    proved[move in question.right] += 1
    assert min(proved["puzzles"], proved[True], proved[False]) >= 50


def test_a_try_goes_on_is_solved_or_is_refused_by_name():
    puzzle = next(each for each in matching() if len(each.turns) == 2 and each.turns[1].wrong)
    first, reply, second = puzzle.solution
    slip = next(iter(puzzle.turns[1].wrong))
    assert (puzzle.judge([first.upper()]).state, puzzle.judge([first]).reply) == ("right", reply)
    assert [puzzle.judge([first, reply, move]).state for move in (second, slip)] == ["solved", "wrong"]
    after = puzzle.history.play(first)
    other = next(move for move in GAME.legal_moves(after.position) if move != reply)
    astray = GAME.legal_moves(after.play(other).position)[0]
    for moves, cause in (
        ([], "ends with your own move"),
        ([first, reply], "ends with your own move"),
        ([first, reply, "9z9"], "Move 3, “9z9”"),
        ([first, other, astray], f"Move 2, “{other}”: The reply here is {reply}"),
    ):
        with pytest.raises(Refusal, match=cause):
            puzzle.judge(moves)


def test_a_year_has_no_daily_puzzle_twice():
    days = [(date(2027, 1, 1) + timedelta(days=n)).isoformat() for n in range(365)]
    assert len({daily(day).id for day in days}) == 365
