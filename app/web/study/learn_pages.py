"""The rules, the lesson and the strategy page. Each remembers the room that it was opened from."""

from typing import Annotated, Literal

from fastapi import APIRouter, Query, Request, Response

from app.rooms.tokens import is_room_id
from app.study.ideas import IDEAS, simplest_puzzles
from app.web.board.camera import SHOWCASE, Camera, projection_of
from app.web.board.taps import TAPS_HEADER, Taps
from app.web.board.view import definitions
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.rendering import page
from app.web.room.views import setups
from app.web.study.analysis_page import plain_plates
from app.web.study.diagrams import diagrams
from app.web.study.lessons.lesson import LessonAttempt
from app.web.study.lessons.pylos import PYLOS
from app.web.study.lessons.stratosphere import STRATOSPHERE
from app.web.study.views.puzzle import printed
from pylos.rules.family import SIZES
from pylos.rules.history import MAX_PLIES
from pylos.rules.pyramid import sphere_count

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
        sphere_counts={size: sphere_count(size) for size in range(min(SIZES), max(SIZES) + 1)},
        max_plies=MAX_PLIES,
    )


@router.get("/strategy")
@Access.ANYBODY
async def strategy(request: Request, room: str = "") -> Response:
    examples = [
        (
            idea,
            printed(simplest_puzzles(idea.theme)[0], language_of(request)),
            simplest_puzzles(idea.theme)[1:],
        )
        for idea in IDEAS
    ]
    return page(
        request,
        "study/strategy.html",
        from_room=room if is_room_id(room) else None,
        examples=examples,
        definitions=definitions([examples[0][1].board.projection]),
    )


@router.get("/learn")
@Access.ANYBODY
async def learn(
    request: Request,
    step: Annotated[int, Query(ge=1, le=len(PYLOS.tasks))] = 1,
    game: Literal["pylos", "stratosphere"] = "pylos",
    taps: str = "",
    tap: str | None = None,
    room: str = "",
) -> Response:
    lesson = PYLOS if game == "pylos" else STRATOSPHERE
    attempt = LessonAttempt(
        lesson, min(step, len(lesson.tasks)), Taps(taps=taps, tap=tap), language_of(request)
    )
    response = page(
        request,
        "study/lesson.html",
        from_room=room if is_room_id(room) else None,
        attempt=attempt,
        lesson=lesson,
        plates=plain_plates(lesson.game, own=0),
        definitions=definitions(
            projection_of(lesson.game.setup.size, camera) for camera in (Camera(), SHOWCASE)
        ),
    )
    if attempt.board.turn:
        response.headers[TAPS_HEADER] = " ".join(attempt.board.turn.taps)
    return response
