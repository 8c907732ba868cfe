"""The review of a finished game."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.web.board.view import definitions
from app.web.http.languages import language_of
from app.web.http.rendering import page
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.computer import levels_for
from app.web.room.fair_play import check_may_be_helped
from app.web.room.views import setups
from app.web.room.views.cards import card_of
from app.web.room.views.players import far_and_near, name_plates
from app.web.study.review import ReviewView

router = APIRouter(include_in_schema=False)


@router.get("/r/{room_id}/review")
async def review(request: Request, room_id: str, ply: Annotated[int | None, Query(ge=0)] = None) -> Response:
    site = site_of(request)
    room = await site.hall.room(room_id)
    await check_may_be_helped(request)
    from_room = room.id if room.seats_of(visitor_of(request)) else None
    verdicts = await site.reviews.of(room, patience=1)
    if verdicts is None:
        response = page(request, "study/review_waiting.html", room=room, from_room=from_room)
        response.headers["refresh"] = "0"
        return response
    view = ReviewView(room, verdicts, ply, language_of(request))
    return page(
        request,
        "study/review.html",
        view=view,
        from_room=from_room,
        card=card_of(room),
        plates=name_plates(room, ()),
        sides=far_and_near(room.game.seats, ()),
        levels=setups.named(await levels_for(site, room.game)),
        definitions=definitions([view.board.stage]),
    )
