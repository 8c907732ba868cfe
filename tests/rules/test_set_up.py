import pytest

from pylos.refusals import Refusal
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.rules.set_up import start_from, write_position
from tests.rules.reference import GAMES, game_in


def test_every_position_of_a_real_game_can_be_set_up():
    for row in (row for row in GAMES if row["game"] == "pylos" and row["size"] < 7):
        game = game_in(row)
        for position in History.of(game, row["moves"].split()).positions[:-1]:
            assert start_from(game, write_position(game, position)) == position


@pytest.mark.parametrize(
    ("text", "why"),
    [
        ("light 1a1 1b1 2a1 dark 1a2", "2a1 needs four spheres under it. Still empty: 1b2."),
        ("light 1a1 dark 1a1", "1a1 already has a sphere"),
        (
            "light " + " ".join(game_of().pyramid.names[:16]),
            "Light has 16 spheres on the board, but owns only 15",
        ),
        ("light 1a1 1b1 1c1 dark 1d4", "Dark has too few"),
        ("dark 1a1", "Light has too few"),
        ("turn dark", "Light has too few"),
        ("light 1z1", "no cell"),
        ("1a1", "is not a position"),
        ("light 1a1 turn blue", "is not a position"),
    ],
)
def test_an_impossible_position_is_refused_with_its_cause(text, why):
    with pytest.raises(Refusal) as refused:
        start_from(game_of(), text)
    assert why in str(refused.value.text)
