"""Responding to a command from a room's page: briefly for a script, and with a redirect for a plain form."""

from collections.abc import Awaitable

from fastapi import Request, Response
from fastapi.responses import HTMLResponse

from app import access
from app.refusals import NotFound, Unavailable
from app.rooms.room import Room
from app.web.http import visitors
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx, http_status
from app.web.http.rendering import NO_STORE, redirect_to, render
from app.web.http.site import site_of
from app.web.room.views.audience import Audience, viewpoint_of
from app.web.room.views.frames import frame_of, sync_part
from pylos.refusals import Refusal


def audience_of(request: Request, room: Room, supervises: bool = False) -> Audience:
    sight = access.sight_of(visitors.viewer_of(request), room, supervises)
    return Audience(sight, viewpoint_of(request), language_of(request))


async def outcome_of(request: Request, room_id: str, change: Awaitable[Room]) -> tuple[Room, Refusal | None]:
    """A refusal is shown on the room's page, unless there is no room to show."""
    try:
        return await change, None
    except (NotFound, Unavailable):
        raise
    except Refusal as refusal:
        return await site_of(request).rooms.get(room_id), refusal


async def respond_to(request: Request, room_id: str, change: Awaitable[Room]) -> Response:
    return respond(request, *await outcome_of(request, room_id, change))


def respond(
    request: Request, room: Room, refusal: Refusal | None = None, supervises: bool = False, **query: object
) -> Response:
    """A page whose socket is open is told only which version to expect from it."""
    if not from_htmx(request):
        return redirect_to(
            request, viewpoint_of(request).url(room.id, **query), refusal.text if refusal else None
        )
    headers = {"pylos-version": str(room.version)}
    if "pylos-live" in request.headers and not refusal:
        return Response(status_code=204, headers=headers)
    parts = [
        sync_part(room, site_of(request).now()),
        frame_of(room, audience_of(request, room, supervises)).whole,
    ]
    if refusal:
        parts.append(render(language_of(request), "http/notice.html", notice=refusal.text))
    return HTMLResponse("".join(parts), http_status(refusal) if refusal else 200, headers | NO_STORE)
