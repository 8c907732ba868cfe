"""The page for a projector, and its socket."""

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.live.galleries import Gallery
from app.web.board.camera import projection_of
from app.web.board.view import definitions
from app.web.http import sockets
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, page
from app.web.http.site import public_origin, site_of
from app.web.tournaments.following import follow, time_signal
from app.web.tournaments.views.screen import CAMERA, Screen
from app.web.tournaments.views.words import heading_of

router = APIRouter(include_in_schema=False)


@router.get("/t/{tournament_id}/screen")
async def screen_page(request: Request, tournament_id: str) -> Response:
    site = site_of(request)
    gallery = Gallery(await site.tournaments.get(tournament_id))
    gallery.boards = await site.tournaments.rooms(tournament := gallery.tournament, gallery.on_show)
    parts = Markup(Screen(language_of(request), public_origin(request)).news(gallery))
    parts += time_signal(site.now())
    if from_htmx(request):
        return HTMLResponse(parts, headers=NO_STORE)
    return page(
        request,
        "tournaments/screen.html",
        heading=heading_of(tournament),
        parts=parts,
        definitions=definitions([projection_of(tournament.conditions.setup.size, CAMERA)]),
    )


@router.websocket("/t/{tournament_id}/screen/live")
async def live(socket: WebSocket, tournament_id: str) -> None:
    screen = Screen(language_of(socket), public_origin(socket))
    async with sockets.accepted(socket) as watcher:
        await follow(socket, watcher, tournament_id, screen.news, page=False, boards=True)
