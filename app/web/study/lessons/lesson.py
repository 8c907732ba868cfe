"""What a lesson is made of, and an attempt at one of its tasks."""

from collections.abc import Callable
from typing import NamedTuple

from app.web.board.camera import SHOWCASE, Camera
from app.web.board.taps import Taps
from app.web.board.view import BoardView
from pylos.refusals import Refusal
from pylos.rules.game import Game, Turn
from pylos.rules.history import History
from pylos.rules.taps import PartialTurn
from pylos.text import Text


class LessonTask(NamedTuple):
    title: Text
    instruction: Text
    praise: Text
    opening: str
    mistake: Callable[[Turn], Text | None] = lambda _: None
    if_none_taken: Text | None = None
    button: tuple[str, Text] | None = None
    """A move that names no cell, and the label of its button."""


class Lesson(NamedTuple):
    game: Game
    title: Text
    tasks: tuple[LessonTask, ...]


class LessonAttempt:
    """A task, after the learner's taps. A wrong try leaves the board as it was."""

    def __init__(self, lesson: Lesson, number: int, taps: Taps, language: str) -> None:
        self.number, self.task, game = number, lesson.tasks[number - 1], lesson.game
        self.lesson = lesson
        self.is_last = number == len(lesson.tasks)
        self.praise: Text | None = None
        self.correction: Text | None = None
        self.is_refused = False
        history = History.of(game, self.task.opening.split())
        turn = start = PartialTurn(game, history.position)
        try:
            turn = taps.apply_to(taps.turn_so_far(game, history.position))
        except Refusal as refusal:
            self.correction, self.is_refused = refusal.text, True
        if turn.move:
            played = game.play(history.position, turn.move)
            self.correction = self.task.mistake(played)
            if not self.correction:
                self.praise = (
                    self.task.if_none_taken if len(played.steps) == 1 else None
                ) or self.task.praise
                camera = SHOWCASE if self.is_last else Camera()
                self.board = BoardView(history.play(turn.move), camera, language, key="solved")
                return
            turn = start
        # A tap on a sphere that can't be lifted, or on a cell that is not connected, gets the reason.
        occupied = history.position.occupied
        probes = (occupied if game.duel else game.pyramid.open_cells(occupied)) & ~start.landings
        probes &= ~sum(1 << cell for cell in start.to_lift)
        self.board = BoardView(history, Camera(), language, turn=turn, probes=probes, last_turn=False)
