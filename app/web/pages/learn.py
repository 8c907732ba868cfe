"""The rules page and the lesson. Both remember the room that they were opened from."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from app.refusals import Refusal
from app.rooms.tokens import is_room_id
from app.rules.family import SIZES
from app.rules.history import MAX_PLIES
from app.rules.pyramid import sphere_count
from app.web.drawing.camera import Camera, stage_of
from app.web.languages import language_of
from app.web.learning.diagrams import diagrams
from app.web.learning.lesson import TASKS, Attempt
from app.web.rendering import page, render
from app.web.site import site_of
from app.web.views import setups
from app.web.visitors import visitor_of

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


@router.get("/r/{room_id}/nudge")
async def nudge(request: Request, room_id: str) -> Response:
    """Tells somebody who is reading that it has become their turn."""
    site, holder = site_of(request), visitor_of(request)
    try:
        room = await site.hall.room(room_id)
    except Refusal:
        return Response(status_code=204)
    site.attendance.glimpse(room, holder)
    my_move = room.is_turn_of(room.seats_of(holder))
    return HTMLResponse(render(language_of(request), "learn/nudge.html", my_move=my_move))
