"""The rules page and the lesson. Both remember the room that they were opened from."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.rooms.tokens import is_room_id
from app.rules.family import SIZES
from app.rules.history import MAX_PLIES
from app.rules.pyramid import sphere_count
from app.web.drawing.camera import Camera, stage_of
from app.web.learning.diagrams import diagrams
from app.web.learning.lesson import TASKS, Attempt
from app.web.rendering import page
from app.web.views import setups

router = APIRouter(include_in_schema=False)


@router.get("/rules")
async def rules(request: Request, room: str = "") -> Response:
    return page(
        request,
        "learn/rules.html",
        from_room=room if is_room_id(room) else None,
        diagrams=diagrams(),
        stages={scene.stage for scene in diagrams().values()},
        setups=setups,
        sphere_counts={size: sphere_count(size) for size in range(min(SIZES), max(SIZES) + 1)},
        max_plies=MAX_PLIES,
    )


@router.get("/learn")
async def lesson(
    request: Request,
    step: Annotated[int, Query(ge=1, le=len(TASKS))] = 1,
    move: str = "",
    draft: str = "",
    room: str = "",
) -> Response:
    return page(
        request,
        "learn/lesson.html",
        from_room=room if is_room_id(room) else None,
        attempt=Attempt(step, move, draft),
        tasks=TASKS,
        stages={stage_of(4, Camera()), stage_of(4, Camera(angled=True))},
    )
