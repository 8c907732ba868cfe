"""The request handling that puzzles and retried mistakes share."""

from typing import Any

from fastapi import Request, Response
from pydantic import Field

from app.web.board.taps import Taps
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.problems import from_htmx
from app.web.http.rendering import page, redirect_to
from app.web.study.analysis_page import plain_plates
from app.web.study.analysis_shared import render_update
from app.web.study.views.exercise import ANSWER, Exercise
from pylos.rules.history import History
from pylos.rules.taps import PartialTurn


class ExerciseForm(Taps):
    """The query of an exercise's URL, with the fields that its forms add."""

    moves: str = ""
    ply: int | None = Field(None, ge=0)
    help: int = Field(0, ge=0, le=ANSWER)

    def turn_in(self, history: History) -> PartialTurn:
        return self.apply_to(self.turn_so_far(history.game, history.position))


def render_exercise(request: Request, exercise: Exercise, template: str, **context: Any) -> Response:
    """Responds with the page `template`, or with `template` + `_update` for an htmx request."""
    turn = exercise.board.turn
    if from_htmx(request):
        response = render_update(request, f"study/{template}_update.html", turn, exercise=exercise, **context)
        visitors.set_cookies(request, response)
        return response
    if request.method == "POST":
        taps = f"&taps={'+'.join(turn.taps)}" if turn and turn.taps else ""
        return redirect_to(request, exercise.url(exercise.ply) + taps)
    return page(
        request,
        f"study/{template}.html",
        exercise=exercise,
        plates=plain_plates(exercise.board.game, exercise.seat),
        definitions=definitions([exercise.board.projection]),
        **context,
    )
