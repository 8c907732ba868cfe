import pytest

from pylos.refusals import Illegal
from pylos.rules.family import game_of
from pylos.rules.game import Outcome, Position
from pylos.rules.history import History

GAME = game_of("stratosphere")
LEVELS = GAME.pyramid.levels


@pytest.mark.parametrize(
    ("move", "code"),
    [("1b2", "not_connected"), ("1f6", "occupied"), ("2a1", "level_not_full"), ("fill", "can_place")],
)
def test_a_sphere_must_be_connected_on_the_lowest_level(move, code):
    with pytest.raises(Illegal) as refused:
        History.of(GAME, ["1a1", "1f6", "1a6", "1f1", move])
    assert refused.value.code == code


def test_the_game_has_one_discard():
    history = History.of(GAME, ["tomb"])
    assert history.position.reserves == (22, 23, 23, 23)
    with pytest.raises(Illegal, match="one discard"):
        history.play("tomb")


def test_a_short_reserve_fills_by_column_then_row_and_is_then_skipped():
    corner = 1 << GAME.pyramid.cell_named["1a1"]
    second = 1 << GAME.pyramid.cell_named["2a1"]
    position = Position((corner, LEVELS[0] - corner + second, 0, 0), (5, 9, 0, 0), 0)
    turn = GAME.play(position, "fill")
    assert [GAME.pyramid.names[step.target] for step in turn.steps] == ["2a2", "2a3", "2a4", "2a5", "2b1"]
    assert GAME.play(turn.position, "2b2").position.turn == 1


def test_the_apex_wins_by_a_fill_too():
    position = Position((LEVELS[0], sum(LEVELS[1:5]), 0, 0), (1, 0, 0, 0), 0)
    assert GAME.outcome(GAME.play(position, "fill").position) == Outcome(0, "apex")
