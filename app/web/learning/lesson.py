"""The lesson: five small tasks on the real board. Nothing is stored; the address holds the state."""

from collections.abc import Callable
from typing import NamedTuple

from app.refusals import Refusal
from app.rules.family import game_of
from app.rules.game import Turn
from app.rules.history import History
from app.rules.pyramid import cells_in
from app.text import Text
from app.web.drawing.camera import Camera
from app.web.drawing.scene import Probe, scene_of
from app.web.views.status import prompted

GAME = game_of()


class Task(NamedTuple):
    title: Text
    instruction: Text
    praise: Text
    opening: str
    mistake: Callable[[Turn], Text | None] = lambda _: None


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


def _nothing_taken_back(turn: Turn) -> Text | None:
    if turn.move == "1c3":
        return Text("You made the square but took nothing. Pick a ringed sphere before you press Done.")
    if len(turn.steps) == 1:
        return Text("That makes no square. Three light spheres form a corner: fill the fourth cell, 1c3.")
    return None


TASKS = (
    Task(
        Text("Place a sphere"),
        Text("The goal is to place the pyramid's top sphere. You are Light: pick any dot to place one."),
        Text("That is a whole turn. Your reserve is one smaller, and a player with no move left loses."),
        "",
    ),
    Task(
        Text("Stack"),
        Text("Any four spheres in a square, whatever their colours, can carry another. Place one on top."),
        Text("The pyramid grows. The four below are now held down; a sphere with nothing on it is free."),
        "1b2 1c2 1c3 1b3",
        _not_stacked,
    ),
    Task(
        Text("Raise"),
        Text(
            "Instead of placing, you may move a free sphere of yours to a higher level. Raise the ringed one."
        ),
        Text("Your reserve is as big as before: a raise saves a sphere."),
        "1b2 1c2 1c3 1b3 1a1 1d4",
        _not_raised,
    ),
    Task(
        Text("Make a square, and take back"),
        Text(
            "A square all of your colour lets you take back up to two free spheres. Make one, and take some."
        ),
        Text("They go back to your reserve. Squares win games, so block your opponent's."),
        "1b2 1a4 1c2 1d1 1b3 1d4",
        _nothing_taken_back,
    ),
    Task(
        Text("Win the apex"),
        Text("You saved a sphere, and Dark has none left. Place your last one on the very top."),
        Text("You win! That is the whole game: save spheres, so that the top one is yours."),
        "1b4 1c3 1c2 1a3 1b3 1d3 1d1 1a2 1a1 1d4 1c1 1b2 1d1-2b2 1b1 1c4 2c3 2a2 2b1 2a1 2b3 1d1 1a4 3a1 1d2 "
        "2c2 2c1 3b2 2a3 3a2 3b1",
        _not_stacked,
    ),
)


class Attempt:
    """A task, after the learner has tried `move` or begun `draft`. A wrong try leaves the board as it was."""

    def __init__(self, number: int, move: str = "", draft: str = "") -> None:
        self.number, self.task = number, TASKS[number - 1]
        self.is_last = number == len(TASKS)
        self.draft, self.solved = "", False
        self.correction: Text | None = None
        history = History.of(GAME, self.task.opening.split())
        prompt = GAME.prompt(history.position)
        try:
            if move:
                self.correction = self.task.mistake(GAME.play(history.position, move))
                self.solved = self.correction is None
            else:
                prompt, self.draft = GAME.prompt(history.position, draft), draft
        except Refusal as refusal:
            self.correction = refusal.text
        self.prompt = None if self.solved else prompt
        self.next_step = prompted(prompt, self.task.title) if self.draft else None
        if self.solved:
            self.scene = scene_of(history.play(move), Camera(angled=self.is_last))
            return
        scene = scene_of(history, Camera(), prompt, last_turn=False)
        self.scene = scene._replace(probes=tuple(self._probes(scene.stage.transforms)))

    def _probes(self, transforms: tuple[str, ...]) -> list[Probe]:
        """Spheres that can't be picked answer a click too, with the reason."""
        if not self.prompt or self.draft:
            return []
        names, offered = GAME.pyramid.names, {choice.cell for choice in self.prompt.choices}
        spheres = cells_in(self.prompt.position.occupied)
        return [Probe(names[cell], transforms[cell]) for cell in spheres if cell not in offered]
