import pytest

from app.people.progress import GAMES_KEPT, LadderGame, Progress
from app.study import course
from app.study.next_step import next_step
from pylos.computer.levels import Opponent


def after(results, progress=None):
    """`W` is a win, `H` one with help, `L` a loss and `D` a draw. Another step may follow the letter."""
    progress = progress or Progress()
    for kind, step in ((each[0], each[1:]) for each in results.split()):
        opponent = Opponent.read(step) if step else progress.opponent
        game = LadderGame(
            opponent, progress.seat, "classic", {"L": 0, "D": 0.5}.get(kind, 1), kind == "H", "room"
        )
        progress = course.after_a_game(progress.after(game, 1), game)
    return progress


@pytest.mark.parametrize(
    ("results", "step"),
    [
        ("", "1"),
        ("W", "1.2"),
        ("H H H", "2"),
        ("W W L", "1.3"),
        ("W W L L", "1.2"),
        ("W W L L L", "1.2"),
        ("W W L W L", "2"),
        ("W W L D L", "1.2"),
        ("L L L L", "1"),
        ("W3", "3.2"),
        ("H5", "1.2"),
        ("W3 W1", "3.2"),
        ("W L4 L4", "1.2"),
        ("W5 W W6", "5"),
    ],
)
def test_a_win_moves_up_and_two_losses_in_a_row_down(results, step):
    assert str(after(results).opponent) == step


def test_colours_alternate_and_the_trail_is_bounded():
    assert [after("L " * games).seat for games in range(4)] == [0, 1, 0, 1]
    assert len(after("W L " * GAMES_KEPT).trail) == GAMES_KEPT + 1


def test_a_merge_keeps_the_higher_step_and_all_that_was_learnt():
    strong, studious = after("W3").having_learnt(["block.1"]), after("L L").having_learnt(["wait.2"])
    for merged in (strong.merged_with(studious), studious.merged_with(strong)):
        assert (str(merged.opponent), merged.learnt) == ("3.2", ("block.1", "wait.2"))


def test_the_next_step_follows_what_happened_last():
    assert [next_step(after(each)) for each in ("", "W", "W L", "W L L")] == [
        "opponent",
        "opponent",
        "mistakes",
        "chapter",
    ]
    assert next_step(after("W"), is_daily_due=True) == "opponent"
    assert next_step(after("W"), is_daily_due=True, has_a_streak=True) == "daily"
    assert next_step(after("W5"), is_daily_due=True) == "daily"
    progress, chapter = Progress(), course.CHAPTERS["wait"]
    for number, expected in ((1, "chapter"), (2, "chapter"), (3, "opponent")):
        progress = course.after_solving(chapter, number, progress)
        assert next_step(progress) == expected


def test_only_a_win_as_dark_against_master_ticks_the_last_chapter():
    ticked = {each: bool(after(each).learnt) for each in ("W5", "L H5", "L W4.3", "L L5")}
    assert ticked == {"W5": False, "L H5": True, "L W4.3": False, "L L5": False}
