"""The page for a projector, and its socket."""

from functools import partial

from fastapi import APIRouter, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.web.board.camera import projection_of
from app.web.board.view import definitions
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.live_page import LivePage
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, fragment, page
from app.web.http.site import site_of
from app.web.room.views.invitation import invitation_to
from app.web.tournaments.views.screen import CAMERA, Screen
from app.web.tournaments.views.words import heading_of

router = APIRouter(include_in_schema=False)


@router.get("/t/{tournament_id}/screen")
@Access.TOURNAMENT
async def screen_page(request: Request, tournament_id: str) -> Response:
    boards = await site_of(request).board_feeds.read(tournament_id)
    screen = Screen(language_of(request), partial(invitation_to, request))
    parts = Markup("".join(screen.parts(boards, site_of(request).names.words).values()))
    if from_htmx(request):
        return HTMLResponse(parts, headers=NO_STORE)
    return page(
        request,
        "tournaments/screen.html",
        heading=heading_of(boards.tournament),
        parts=parts,
        definitions=definitions([projection_of(boards.tournament.conditions.setup.size, CAMERA)]),
    )


@router.websocket("/t/{tournament_id}/screen/live")
@Access.TOURNAMENT
async def live(socket: WebSocket, tournament_id: str) -> None:
    async with LivePage.accepted(socket) as page:
        feed = await page.watch(page.site.board_feeds, tournament_id)
        screen = Screen(page.language, partial(invitation_to, socket))
        # Last week's link must not lead to this week's children, so only a screen that is open now follows.
        earlier = feed.value.tournament.next_id

        def parts() -> dict[str, str]:
            drawn, following = screen.parts(feed.value, page.site.names.words), feed.value.tournament.next_id
            if following and following != earlier:
                drawn["next"] = fragment(page.language, "tournaments/screen_next.html", following=following)
            return drawn

        await page.serve(parts)
