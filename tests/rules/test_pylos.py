import pytest

from pylos.refusals import Illegal, Malformed
from pylos.rules import history as history_module
from pylos.rules.family import game_of
from pylos.rules.game import Outcome, Position
from pylos.rules.history import History
from pylos.rules.taps import PartialTurn

CLASSIC = game_of()


def drawn(picture, game=CLASSIC):
    """Levels side by side, the far row first. `o` is light, who is to move, and `x` is dark."""
    spheres = [0, 0]
    for row, line in enumerate(reversed(picture.strip().splitlines())):
        for level, cells in enumerate(line.split()):
            for column, mark in enumerate(cells):
                if mark != ".":
                    name = f"{level + 1}{'abcdefgh'[column]}{row + 1}"
                    spheres["ox".index(mark)] |= 1 << game.pyramid.cell_named[name]
    each = game.start.reserves[0]
    return Position(tuple(spheres), tuple(each - mask.bit_count() for mask in spheres), 0)


def refusal(position, move, game=CLASSIC):
    assert move not in game.legal_moves(position)
    with pytest.raises(Illegal) as refused:
        game.play(position, move)
    return refused.value


THREE_OF_A_SQUARE = """
    ...x
    ...x
    o..x
    oo..
"""


def test_an_old_square_earns_nothing_again():
    position = drawn("""
        ..xx
        ...x
        oo.x
        oo..
    """)
    assert refusal(position, "1c1x1a1").code == "not_earned"
    assert not [move for move in CLASSIC.legal_moves(position) if "x" in move]


def test_a_square_broken_and_made_again_earns_again():
    history = History.of(CLASSIC, ["1a1", "1d4", "1a2", "1d3", "1b1", "1d2", "1b2x1b2", "1c4"])
    assert history.play("1b2x1a1x1b2").position.reserves[0] == 13


def test_one_sphere_cannot_be_taken_back_twice():
    assert refusal(drawn(THREE_OF_A_SQUARE), "1b2x1a1x1a1").code == "taken_twice"


def test_the_second_take_back_may_be_a_sphere_that_the_first_freed():
    position = drawn("""
        ....
        .... ...
        ox.o ...
        xooo o..
    """).after(CLASSIC.play(CLASSIC.start, "1d4").steps[0])
    assert refusal(position, "1c2x1b1").code == "not_free"
    assert "1c2x2a1x1b1" in CLASSIC.legal_moves(position)
    assert CLASSIC.play(position, "1c2x1b1x2a1").move == "1c2x2a1x1b1"


def test_a_player_may_stop_after_one_take_back_or_none():
    position = drawn(THREE_OF_A_SQUARE)
    reserves = [CLASSIC.play(position, move).position.reserves[0] for move in ("1b2", "1b2x1a1")]
    assert reserves == [11, 12]
    assert PartialTurn(CLASSIC, position).after(["1b2", "1a1", "done"]).move == "1b2x1a1"


def test_a_sphere_cannot_be_raised_onto_the_square_that_it_is_part_of():
    position = drawn("""
        ...o
        ....
        xo..
        ox..
    """)
    assert refusal(position, "1a1-2a1").code == "own_support"
    assert [move for move in CLASSIC.legal_moves(position) if "-" in move] == ["1d4-2a1"]


def test_two_squares_at_once_still_earn_two():
    position = drawn("""
        xxx.
        xx..
        o.o.
        ooo.
    """)
    assert refusal(position, "1b2x1a1x1a2x1b1").code == "too_many_taken"


@pytest.mark.parametrize(
    ("rules", "move", "code"),
    [
        ("basic", "1b2x1a1", "not_earned"),
        ("official", "1b2", "must_take_back"),
        ("expert", "1b2", "must_take_back"),
    ],
)
def test_each_rule_set_has_its_own_take_backs(rules, move, code):
    assert refusal(drawn(THREE_OF_A_SQUARE), move, game_of(rules=rules)).code == code


def test_a_line_earns_only_under_expert_and_a_diagonal_never():
    position = drawn("""
        xxx.
        x.o.
        .o.x
        ooo.
    """)
    expert = game_of(rules="expert")
    assert "1d1x1a1" in expert.legal_moves(position)
    assert refusal(position, "1d1x1a1").code == "not_earned"
    assert refusal(position, "1d4x1a1", expert).code == "not_earned"


def test_sideways_is_an_option_and_never_on_the_board_itself():
    position = drawn("""
        ...o
        .... ...
        xox. ...
        oxx. o..
    """)
    sideways = game_of(sideways=True)
    assert refusal(position, "2a1-2b1").code == "not_higher"
    assert "2a1-2b1" in sideways.legal_moves(position)
    assert refusal(position, "1d4-1d3", sideways).code == "not_higher"
    assert refusal(position, "2a1-1d3", sideways).code == "not_higher"


def test_an_empty_reserve_loses_only_without_a_raise():
    position = drawn("""
        ...o
        ....
        xo..
        ox..
    """)._replace(reserves=(0, 5))
    assert CLASSIC.outcome(position) is None
    assert refusal(position, "1c1").code == "reserve_empty"
    raised = CLASSIC.play(position, "1d4-2a1").position
    assert CLASSIC.outcome(CLASSIC.play(raised, "1d4").position) == Outcome(1, "no_moves")


def test_the_third_occurrence_is_a_draw():
    opening = ["1a1", "1d4", "1a2", "1d3", "1b1", "1c4"]
    history = History.of(CLASSIC, [*opening, "1b2x1b2", "1c3x1c3", "1b2x1b2"])
    assert history.outcome is None
    assert history.play("1c3x1c3").outcome == Outcome(None, "repetition")


def test_the_longest_game_is_a_draw(monkeypatch):
    monkeypatch.setattr(history_module, "MAX_PLIES", 3)
    history = History.of(CLASSIC, ["1a1", "1a2"])
    assert history.outcome is None
    assert history.play("1a3").outcome == Outcome(None, "length")


def test_a_refusal_is_in_a_players_words():
    assert str(refusal(CLASSIC.start, "2b2")) == "2b2 needs four spheres under it."


@pytest.mark.parametrize(
    "move", ["", "a1", "1a1-", "1a1x", "1e1", "5a1", "1a0", "1a1 1a2", "\u0661a1", "fill"]
)
def test_malformed_is_not_illegal(move):
    with pytest.raises(Malformed):
        CLASSIC.play(CLASSIC.start, move)
