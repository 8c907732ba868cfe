"""Seating the computer."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.web.http.bodies import SEATED, problems
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.replies import RoomState, room_reply
from app.web.room.requests import ComputerSeat
from app.web.room.responses import respond_to

router = APIRouter()


@router.post("/r/{room_id}/computer", include_in_schema=False)
async def seat_from_the_page(request: Request, room_id: str, level: Annotated[int, Form()]) -> Response:
    holder = visitor_of(request)
    return await respond_to(request, room_id, site_of(request).games.seat_computer(room_id, holder, level))


@router.post(
    "/api/rooms/{id}/computer",
    response_model=RoomState,
    responses=problems(401, 404, 409),
    openapi_extra=SEATED,
)
async def seat_the_computer(request: Request, id: str, body: ComputerSeat | None = None) -> Response:
    """For a player or the host of a waiting room."""
    site, body = site_of(request), body or ComputerSeat()
    return room_reply(
        await site.games.seat_computer(id, visitor_of(request), body.level, body.seat), site.now()
    )
