import pytest

from pylos.judging.hints import why_to_play
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.text import Text


@pytest.mark.parametrize(
    ("rules", "moves", "why"),
    [
        ("classic", "1a1 1d4 1a2 1d3 1b1 1d2 1b2x1a1x1b2", "It makes a square"),
        ("expert", "1a1 1a4 1b1 1b4 1c1 1c3 1d1x1a1", "It makes a line"),
        ("classic", "1a1 1a2 1b2 1b1 1d4 1d3 1d4-2a1", "Moving a sphere saves one"),
        ("classic", "1a1 1d4 1a2 1d3 1b1 1b2", "It stops Them from taking spheres back"),
        ("classic", "1a1 1d4 1a2 1b1 1b2 2a1", "It saves nothing yet"),
        ("classic", "1d4 1a1 1a2 1b1 1b2 2a1", "It stops Them from raising"),
        ("classic", "1a1 1d4 1a2 1d3 1b1", "It threatens to win spheres back"),
        ("classic", "1a1 1d4 1a2 1b1 1d1", "It leaves Them nowhere to raise to"),
    ],
)
def test_a_hint_says_what_its_move_does(rules, moves, why):
    *before, move = moves.split()
    assert str(why_to_play(History.of(game_of(rules=rules), before), move, Text("Them"))).startswith(why)
