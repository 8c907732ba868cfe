from app.web.study.lessons.lesson import Lesson, LessonTask
from pylos.rules.family import game_of
from pylos.text import Text

_HEMMED_IN = (
    "1c6 1e3 1b3 1e2 1d6 1e4 1b4 1f2 1c5 1f4 1b5 1f3 1e6 1f5 1a4 1d2 "
    "1f6 1d4 1b6 1c2 1d5 1e5 1b2 1c3 1c4 1d3 1a3 1e1"
)
_TASKS = (
    LessonTask(
        Text("Stay connected"),
        Text("Four colours build one pyramid. You are White: place a sphere next to one of your own."),
        Text("Your colour must always stay connected, so keep room to grow, and close the others in."),
        "1c3 1e2 1e5 1b5",
    ),
    LessonTask(
        Text("Climb"),
        Text("When a level is full, play goes on above it. Place a sphere so that it rests on one of yours."),
        Text("A sphere is connected when it is next to one of yours, or resting on one."),
        "1a5 1d3 1e6 1c5 1a6 1d4 1e5 1b5 1b6 1c4 1f5 1d5 1a4 1b4 1f4 1c6 1a3 1e3 1d6 fill",
    ),
    LessonTask(
        Text("Fill the level"),
        Text("You are closed in, with no connected cell. So you must fill all the rest of the level."),
        Text("That cost you many spheres. A colour that runs out can't place the top one."),
        _HEMMED_IN,
        button=("fill", Text("Fill the level")),
    ),
    LessonTask(
        Text("Discard"),
        Text(
            "Once in a game, one player may skip a turn by throwing a sphere away. Escape the fill that way."
        ),
        Text("You lost only one sphere. Black is closed in too, and now has to fill the level instead."),
        _HEMMED_IN,
        button=("tomb", Text("Discard")),
    ),
    LessonTask(
        Text("Win the apex"),
        Text("The colour that places the top sphere wins, and it is your turn."),
        Text("You win! Stay connected, let the others fill, and keep a sphere for the top."),
        "1e2 1f1 1c3 1f2 1e1 fill fill 2e2 2d1 2c2 2e3 2d2 2e4 2e1 2d3 2c5 fill 3c1 3d3 3b3 3d2 3b2 3d1 3c3 "
        "3c2 3a2 3c4 3b1 3b4 3a1 3a4 3d4 3a3 4c2 4b2 4c1 4a2 4b1 4c3 4a1 4a3 4b3 5a2 5b2 5b1 5a1",
    ),
)
STRATOSPHERE = Lesson(game_of("stratosphere"), Text("Learn Strat-O-Sphere in a minute"), _TASKS)
