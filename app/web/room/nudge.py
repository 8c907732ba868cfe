"""Keeps a player who is on another page in touch with their room."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse

from app.refusals import Refusal
from app.rooms.room import Room
from app.text import Text
from app.web.http.languages import language_of
from app.web.http.rendering import NO_STORE, render
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.views.controls import offer_box

router = APIRouter(include_in_schema=False)


@router.get("/r/{room_id}/nudge")
async def nudge(request: Request, room_id: str, title: str = "Pylos") -> Response:
    """`title` is the page's own, to go back to."""
    site, holder = site_of(request), visitor_of(request)
    try:
        room = await site.rooms.latest(await site.rooms.get(room_id))
    except Refusal:
        return Response(status_code=204)
    site.note_visit(room, holder)
    call = _call(room, room.seats_of(holder), is_a_rematch=room.id != room_id)
    return HTMLResponse(
        render(language_of(request), "room/nudge.html", call=call, title=title), headers=NO_STORE
    )


def _call(room: Room, seats: tuple[int, ...], is_a_rematch: bool) -> Text | None:
    if room.is_turn_of(seats):
        return Text("Your move")
    if kind := offer_box(room, seats).to_answer:
        return Text("Rematch?") if kind == "rematch" else Text("An offer")
    return Text("Rematch") if seats and is_a_rematch and not room.result else None
