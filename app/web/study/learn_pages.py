"""The rules and the two-minute lesson. Each remembers the room that it was opened from."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field

from app.rooms.tokens import is_room_id
from app.study import course
from app.web.board.camera import SHOWCASE, Camera, projection_of
from app.web.board.taps import TAPS_HEADER, Taps
from app.web.board.view import definitions
from app.web.http.forms import read_form
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import page, redirect_to
from app.web.room.views import setups
from app.web.room.views.next_step import step_for
from app.web.study.analysis_page import plain_plates
from app.web.study.course_pages import contents, note_solved, own_progress
from app.web.study.diagrams import diagrams
from app.web.study.lessons.lesson import LessonAttempt
from app.web.study.lessons.pylos import PYLOS
from app.web.study.lessons.stratosphere import STRATOSPHERE
from pylos.rules.history import MAX_PLIES

router = APIRouter(include_in_schema=False)


@router.get("/rules")
@Access.ANYBODY
async def rules(request: Request, room: str = "") -> Response:
    return page(
        request,
        "study/rules.html",
        from_room=room if is_room_id(room) else None,
        diagrams=diagrams(),
        definitions=definitions(board.projection for board in diagrams().values()),
        setups=setups,
        max_plies=MAX_PLIES,
    )


class LessonForm(Taps):
    step: int | None = Field(None, ge=1, le=len(PYLOS.tasks))
    game: Literal["pylos", "stratosphere"] = "pylos"
    room: str = ""


@router.get("/learn")
@Access.ANYBODY
async def learn(request: Request, form: Annotated[LessonForm, Query()]) -> Response:
    """Without a step, it goes on where the visitor left off."""
    progress = own_progress(request)
    if form.step is None and form.game == "pylos":
        if course.next_chapter(progress) is not course.RULES:
            return await contents(request, form.room)
        form.step = course.RULES.first_open_task(progress)
    return _lesson_page(request, form, _attempt(request, form))


@router.post("/learn")
@Access.ANYBODY
async def try_a_task(request: Request) -> Response:
    form = await read_form(request, LessonForm)
    attempt = _attempt(request, form)
    if attempt.praise and form.game == "pylos":
        await note_solved(request, course.RULES, attempt.number)
    if from_htmx(request):
        return _lesson_page(request, form, attempt)
    return redirect_to(request, f"/learn?{urlencode(form.model_dump(exclude_defaults=True))}")


def _attempt(request: Request, form: LessonForm) -> LessonAttempt:
    lesson = PYLOS if form.game == "pylos" else STRATOSPHERE
    return LessonAttempt(lesson, min(form.step or 1, len(lesson.tasks)), form, language_of(request))


def _lesson_page(request: Request, form: LessonForm, attempt: LessonAttempt) -> Response:
    game, progress = attempt.lesson.game, own_progress(request)
    response = page(
        request,
        "study/lesson.html",
        from_room=form.room if is_room_id(form.room) else None,
        attempt=attempt,
        lesson=attempt.lesson,
        solved=[task in progress.learnt and game.duel for task in course.RULES.tasks],
        first_game=step_for(progress, "opponent"),
        plates=plain_plates(game, own=0),
        definitions=definitions(projection_of(game.setup.size, camera) for camera in (Camera(), SHOWCASE)),
    )
    if attempt.board.turn:
        response.headers[TAPS_HEADER] = " ".join(attempt.board.turn.taps)
    return response
