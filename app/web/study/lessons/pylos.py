from app.web.study.lessons.lesson import Lesson, LessonTask
from pylos.rules.family import game_of
from pylos.rules.game import Turn
from pylos.text import Text

GAME = game_of()


def _not_stacked(turn: Turn) -> Text | None:
    if GAME.pyramid.levels[0] >> (turn.steps[0].target or 0) & 1:
        return Text(
            "That is legal, but it is on the board itself. Try the dot in the middle of the four spheres."
        )
    return None


def _not_raised(turn: Turn) -> Text | None:
    if turn.steps[0].source is None:
        return Text(
            "That costs a sphere from your reserve. Pick the ringed sphere first, then the dot up high."
        )
    return None


def _no_square(turn: Turn) -> Text | None:
    if turn.steps[0].target != GAME.pyramid.cell_named["1c3"]:
        return Text("That makes no square. Three light spheres form a corner: fill the fourth cell.")
    return None


_TASKS = (
    LessonTask(
        Text("Place a sphere"),
        Text("The goal is to place the pyramid's top sphere. You are Light: pick any dot to place one."),
        Text("That is a whole turn. Your reserve is one smaller, and a player with no move left loses."),
        "",
    ),
    LessonTask(
        Text("Stack"),
        Text("Any four spheres in a square, whatever their colours, can carry another. Place one on top."),
        Text("The pyramid grows. The four spheres below are now held down, and can't move."),
        "1b2 1c2 1c3 1b3",
        _not_stacked,
    ),
    LessonTask(
        Text("Raise"),
        Text(
            "A sphere is free when nothing rests on it. Instead of placing, you may move a free one of yours "
            "to a higher level. Raise the ringed one."
        ),
        Text("Your reserve is as big as before: a raise saves a sphere."),
        "1b2 1c2 1c3 1b3 1a1 1d4",
        _not_raised,
    ),
    LessonTask(
        Text("Make a square, and take back"),
        Text(
            "A square all of your colour lets you take back up to two free spheres. Make one, and take some."
        ),
        Text("They go back to your reserve. Squares win games, so block your opponent's."),
        "1b2 1a4 1c2 1d1 1b3 1d4",
        _no_square,
        Text("Taking none is allowed, but it wastes the square: each sphere taken back is one more to play."),
    ),
    LessonTask(
        Text("Win the apex"),
        Text("You saved a sphere, and Dark has none left. Place your last one on the very top."),
        Text("You win! That is the whole game: save spheres, so that the top one is yours."),
        "1b4 1c3 1c2 1a3 1b3 1d3 1d1 1a2 1a1 1d4 1c1 1b2 1d1-2b2 1b1 1c4 2c3 2a2 2b1 2a1 2b3 1d1 1a4 3a1 1d2 "
        "2c2 2c1 3b2 2a3 3a2 3b1",
        _not_stacked,
    ),
)
PYLOS = Lesson(GAME, Text("Learn Pylos in two minutes"), _TASKS)
