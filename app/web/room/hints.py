"""The computer's advice in a game against it or on one device, and who may have its help at all."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.refusals import Forbidden
from app.rooms import computer
from app.rooms.fair_play import bars_help
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, redirect_to, render
from app.web.http.site import site_of
from app.web.http.visitors import person_of
from app.web.room.responses import audience_of
from app.web.room.views.audience import position_key
from app.web.room.views.controls import may_hint
from app.web.room.views.frames import frame_of
from app.web.room.views.tips import tip_for
from pylos.text import Text

router = APIRouter(include_in_schema=False)


@router.post("/r/{room_id}/hint")
@Access.LINK
@Limits(rates.ANALYSES)
async def hint(request: Request, room_id: str) -> Response:
    """The reply names the position that it is for, and a page that has moved on drops it."""
    site = site_of(request)
    room = await site.rooms.get(room_id)
    audience, position = audience_of(request, room), position_key(room)
    if not may_hint(room, audience.seats):
        raise Forbidden(
            "no_hints", Text("Hints are for your own turn against the computer, or on one device.")
        )
    await check_may_be_helped(request)
    await site.rooms.change(room_id, computer.aid)
    best = (await site.analyst.in_full(room.history, plies=1)).best
    if not from_htmx(request):
        return redirect_to(request, audience.viewpoint.url(room_id, hint=best, at=position))
    frame = frame_of(room, audience)
    html = render(
        audience.language,
        "room/hint.html",
        tip=best and tip_for(frame.room, best),
        position=position,
        advice=frame.board.advice(best),
    )
    return HTMLResponse(html, headers=NO_STORE)


async def check_may_be_helped(request: Request) -> None:
    """Every page that shows the computer's judgement calls this first."""
    person = person_of(request)
    if person and any(
        bars_help(room, person.id) for room in (await site_of(request).inboxes.read(person.id)).games
    ):
        raise Forbidden("in_a_rated_game", Text("Hints, reviews and analysis wait until your game is over."))
