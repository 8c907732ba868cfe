"""The steps are in order of strength, and the weak ones lose by overlooking something."""

import random

import pytest

import pylos
from benchmarks.strength import CENTRE, games_between, grabber, habits_in
from pylos.players import player_named


def test_a_step_has_a_name_and_a_wrong_one_says_which_there_are():
    assert [str(player_named(name)) for name in ("level:3.2", "level:3.1", "Level:5")] == [
        "level:3.2",
        "level:3",
        "level:5",
    ]
    for level, step in ((3, 4), (5, 2), (1, 0)):
        with pytest.raises(ValueError, match="steps 1 to 3"):
            pylos.Computer(level, step)


def replies(computer, moves, times=60):
    game = pylos.new_game()
    for move in moves.split():
        game = game.play(move)
    random.seed(1)
    return [computer(game) for _ in range(times)]


def test_a_threat_is_overlooked_less_often_with_each_level():
    blocks = [replies(pylos.Computer(level), "1c3 1b2 1d2 1c4 1d3").count("1c2") for level in (1, 2, 3)]
    assert blocks[0] < 15 < blocks[1] < blocks[2]


@pytest.mark.parametrize("level", [1, 2, 3])
def test_a_weak_level_opens_in_the_centre_and_takes_back_two(level):
    assert set(replies(pylos.Computer(level), "")) == set(CENTRE)
    squares = [
        move for move in replies(pylos.Computer(level), "1a1 1c3 1a2 1d4 1b2 1d1") if move[:3] == "1b1"
    ]
    assert {move.count("x") for move in squares} == {2}


@pytest.mark.slow
def test_the_first_steps_are_gentle_and_their_games_vary():
    assert pylos.match(grabber, pylos.Computer(1), 200, 0, seconds=None).score > 0.5
    assert 0.6 <= pylos.match(pylos.Computer(2, 2), pylos.Computer(2), 200, 0, seconds=None).score <= 0.8
    assert habits_in(games_between(2, 2, 40))[1] <= 0.05
