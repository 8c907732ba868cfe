import pytest

from app.study.move_tree import MoveTree
from pylos.judging.reasons import reason_against
from pylos.rules.family import game_of
from pylos.rules.harms import Harm, effects_of, harms_avoided
from pylos.rules.history import History
from pylos.text import Text

THREAT, STEP = "1a1 1d4 1a2 1d3 1c1 1c4", "1a1 1a2 1b2 1b1 1d4 1d3"


@pytest.mark.parametrize(
    ("rules", "opening", "line", "better", "words", "shown"),
    [
        ("classic", THREAT, "1d1 1c3x1c3x1c4", "1c3 1b1", "lets Dark make a square and take back two.", 2),
        (
            "expert",
            "1a1 1d4 1a2 1d3 1c1 1d2",
            "1b4 1d1x1d1",
            "1d1 1b1",
            "lets Dark make a line and take back two.",
            2,
        ),
        (
            "classic",
            "1a1 1a2 1b2 1d4",
            "1b1 1d4-2a1",
            "1c3 1c4",
            "lets Dark raise a sphere and so save one.",
            2,
        ),
        ("classic", STEP, "2a1 1c4", "1d4-2a1 1c4", "spends a sphere from the reserve", 1),
        ("classic", STEP, "1c4 2a1", "1d4-2a1 1c4", "lets Dark raise", 2),
        ("classic", "1a1 1d4 1a2 1d3 1b1 1d1", "1b2 1c1", "1b2x1a1x1a2 1c1", "takes nothing back", 1),
        ("classic", "1a1 1d4 1a2 1d3 1b1 1d1", "1b2x1a1 1c1", "1b2x1a1x1a2 1c1", "only one sphere", 1),
        (
            "classic",
            "1a1 1d4 1a2 1d3 1b1 1d1",
            "1c2 1c1",
            "1b2x1a1 1c1",
            "misses the chance to make a square",
            1,
        ),
        (
            "classic",
            "1a1 1d4 1a3 1d3",
            "1c1 1c4 1a4 1c3x1c3",
            "1c3 1c4 1a4 1d1",
            "take back one later on.",
            4,
        ),
        (
            "classic",
            THREAT,
            "1d1 1c3x1c3 1b1 1c2 1b2x1b2",
            "1c3 1b1 1d1 1c2 1b4",
            "lets Dark make a square",
            2,
        ),
        ("classic", "1a1 1d4", "1a2 1d3 1c1 1d1", "1b2 1d3 1c1 1d1", "only much later", 4),
    ],
)
def test_a_reason_tells_what_its_line_shows(rules, opening, line, better, words, shown):
    before = History.of(game_of(rules=rules), opening.split())
    reason = reason_against(before, tuple(line.split()), tuple(better.split()), Text("Dark"))
    assert (words in str(reason.words), len(reason.variation)) == (True, shown), reason.words


def test_a_race_that_was_lost_anyway_is_not_blamed_on_the_move():
    moves = (
        "1b2 1c3 1a1 1d1 1b1 1b4 1a2x1a2x1b2 1c1 1c2 1d4 1b3 1a2 1d3 1c4 1b1-2c3 1b2 1c2-2b3 1a3 1b1 1d2 "
        "1b1-2a2 1b1 1c2 1c1-2c2 1a4 1d1-2a3 1d1 2a1 2b2 2a1-3a2 3b2 1c1 2b1 2a1 1d1-3a1 1d1 2c1"
    ).split()
    before = History.of(game_of(), moves[:33])
    said = [
        reason_against(before, tuple(moves[33:]), ("2c1",), Text("Light"), lost) for lost in (False, True)
    ]
    assert [str(reason.words) for reason in said] == [
        "This lets Light win the race for the apex.",
        "This lets Light reach the apex sooner.",
    ]


def test_a_line_grows_branches_off_and_finds_its_way_back():
    line = MoveTree((), (), 0).along(("a",)).along(("b", "c"), 2)
    assert line == MoveTree(("a", "b", "c"), ("a", "b", "c"), 3)
    assert line._replace(ply=1).along(("b",)) == line._replace(ply=2)
    branch = line._replace(ply=1).along(("x",)).along(("y",))
    assert (branch.moves, branch.main, branch.fork, branch.on_main) == (
        ("a", "x", "y"),
        line.moves,
        1,
        line._replace(ply=1, others=(branch.moves,)),
    )
    assert branch._replace(ply=1).along(("b",)) == line._replace(ply=2, others=(branch.moves,))
    assert line._replace(is_a_game=True).along(("d",)).main == line.moves


def test_branches_are_kept_until_there_are_too_many():
    tree = MoveTree(("a", "b"), ("a", "b"), 1)
    for move in "pqrstuvwxyz":
        tree = tree.along((move,)).along(("more",)).on_main
    assert [line[1] for line in tree.branches] == list("stuvwxyz")
    assert tree.along(("t",)).moves == ("a", "t", "more")


def test_a_move_that_takes_spheres_back_is_not_said_to_spend_one():
    before = History.of(game_of(), "1a1 1c1 1a2 1d1 1b1 1c2 1d2 1c4 1d4 1b4".split())
    played, raised = (effects_of(before.game, before.position, each) for each in ("1b2x1b2x1d4", "1d4-2c1"))
    assert (played.spends, raised.raises) == (True, True)
    assert Harm.MISSES_RAISE not in harms_avoided(played, raised)
