"""The TV: the best listed game that is on, and then the next."""

from fastapi import APIRouter, Request, Response, WebSocket
from markupsafe import Markup

from app import access
from app.access import Viewer
from app.live.tv import Showing
from app.web.board.showpieces import SHOWPIECE
from app.web.board.view import definitions
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.live_page import LivePage
from app.web.http.rendering import fragment, page
from app.web.http.site import site_of
from app.web.http.visitors import viewer_of
from app.web.room.views.stage import Stage

router = APIRouter(include_in_schema=False)

_EMPTY = {"picture": SHOWPIECE.picture(), "definitions": definitions([SHOWPIECE.projection])}


@router.get("/tv")
@Access.TV
async def tv(request: Request) -> Response:
    site, language = site_of(request), language_of(request)
    showing, viewer = await site.tv.read(), viewer_of(request)
    return page(
        request,
        "home/tv.html",
        parts=_parts(Stage(language, with_graph=True), language, showing, viewer, site.now()),
    )


@router.websocket("/tv/live")
@Access.TV
async def live(socket: WebSocket) -> None:
    async with LivePage.accepted(socket) as page:
        feed, stage = await page.watch(page.site.tv, ""), Stage(page.language, with_graph=True)
        await page.serve(lambda: _parts(stage, page.language, feed.value, page.viewer, page.site.now()))


def _parts(stage: Stage, language: str, showing: Showing, viewer: Viewer, now: float) -> dict[str, Markup]:
    room, ply = showing
    if room:
        board = stage.update(access.seen_by(viewer, room), now, ply)
    else:
        stage.clear()
        board = fragment(language, "home/tv_off.html", None, **_EMPTY)
    on_air = fragment(language, "home/on_air.html", room_id=room and room.id, is_a_replay=ply is not None)
    return {"on-air": on_air, "stage": board}
