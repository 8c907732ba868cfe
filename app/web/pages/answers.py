"""Answering a command from a room's page: with fragments for htmx, with a redirect for a plain form."""

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from starlette.requests import HTTPConnection

from app.live.hall import Command
from app.refusals import NotFound, Refusal, Unavailable
from app.rooms.room import Room
from app.web import visitors
from app.web.drawing.camera import Camera
from app.web.languages import catalogue, language_of
from app.web.problems import from_htmx, status_of
from app.web.rendering import render
from app.web.site import site_of
from app.web.views.frames import Frame, frame_of, sync_fragment
from app.web.views.room import Audience, room_url


def camera_of(connection: HTTPConnection) -> Camera:
    query = connection.query_params
    turn = query.get("turn", "0")
    return Camera(query.get("view") == "angled", int(turn) if turn in ("1", "2", "3") else 0)


def audience_of(request: Request, room: Room) -> Audience:
    return Audience(room.seats_of(visitors.visitor_of(request)), camera_of(request), language_of(request))


async def carry_out(request: Request, room_id: str, command: Command) -> Response:
    hall = site_of(request).hall
    try:
        room = await hall.change(room_id, command)
    except (NotFound, Unavailable):
        raise
    except Refusal as refusal:
        return answer(request, await hall.room(room_id), refusal)
    return answer(request, room)


def answer(
    request: Request, room: Room, refusal: Refusal | None = None, frame: Frame | None = None
) -> Response:
    """The room as it now is, which brings a stale page up to date."""
    language = language_of(request)
    if from_htmx(request):
        frame = frame or frame_of(room, audience_of(request, room))
        notice = render(language, "notice.html", notice=refusal.text if refusal else "")
        html = "".join((sync_fragment(room, site_of(request).hall.now()), frame.whole, notice))
        return HTMLResponse(html, status_of(refusal) if refusal else 200, {"cache-control": "no-store"})
    response = go_to(request, room_url(room.id, camera_of(request)))
    if refusal:
        visitors.leave_notice(request, response, refusal.text.translated(catalogue(language)))
    return response


def go_to(request: Request, url: str) -> Response:
    response = RedirectResponse(url, 303)
    visitors.welcome(request, response)
    return response
