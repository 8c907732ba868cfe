"""Seating the computer, and reviews."""

from typing import Annotated

from fastapi import APIRouter, Form, Query, Request, Response

from app.rooms import computer
from app.web.commands import check_level, levels_for
from app.web.pages.answers import carry_out
from app.web.rendering import page
from app.web.site import site_of
from app.web.views.cards import card_of
from app.web.views.review import ReviewView
from app.web.visitors import visitor_of

router = APIRouter(include_in_schema=False)


@router.post("/r/{room_id}/computer")
async def seat_the_computer(request: Request, room_id: str, level: Annotated[int, Form()]) -> Response:
    site, holder = site_of(request), visitor_of(request)
    await check_level(site, (await site.hall.room(room_id)).game, level)
    return await carry_out(
        request, room_id, lambda room, now: computer.seat_computer(room, now, holder, level)
    )


@router.get("/r/{room_id}/review")
async def review(request: Request, room_id: str, ply: Annotated[int | None, Query(ge=0)] = None) -> Response:
    site = site_of(request)
    room = await site.hall.room(room_id)
    verdicts = await site.reviews.of(room, patience=1)
    if verdicts is None:
        response = page(request, "review/waiting.html", room=room)
        response.headers["refresh"] = "0"
        return response
    view = ReviewView(room, verdicts, ply)
    levels = await levels_for(site, room.game)
    return page(
        request, "review/page.html", view=view, card=card_of(room), levels=levels, stages={view.scene.stage}
    )
