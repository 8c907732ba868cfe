"""The TV: the best listed game that is on, and then the next."""

from fastapi import APIRouter, Request, Response, WebSocket
from markupsafe import Markup

from app.live.tv import Showing
from app.rooms import bans
from app.rooms.inbox import Inbox
from app.web.board.showpieces import SHOWPIECE
from app.web.board.view import definitions
from app.web.http.languages import language_of
from app.web.http.live_page import LivePage
from app.web.http.problems import no_such_page
from app.web.http.rendering import fragment, page
from app.web.http.site import site_of
from app.web.http.visitors import caller_of, person_of
from app.web.room.views.previews import without_names
from app.web.room.views.stage import Stage

router = APIRouter(include_in_schema=False)

_EMPTY = {"picture": SHOWPIECE.picture(), "definitions": definitions([SHOWPIECE.projection])}


@router.get("/tv")
async def tv(request: Request) -> Response:
    site, language = site_of(request), language_of(request)
    if not site.settings.lobby:
        raise no_such_page()
    bans.check(person_of(request))
    showing, inbox = await site.tv.read(), caller_of(request).inbox or Inbox()
    return page(request, "home/tv.html", parts=_parts(Stage(language), language, showing, inbox, site.now()))


@router.websocket("/tv/live")
async def live(socket: WebSocket) -> None:
    async with LivePage.accepted(socket) as page:
        feed, stage = await page.watch(page.site.tv, ""), Stage(page.language)
        await page.serve(lambda: _parts(stage, page.language, feed.value, page.inbox, page.site.now()))


def _parts(stage: Stage, language: str, showing: Showing, inbox: Inbox, now: float) -> dict[str, Markup]:
    room, ply = showing
    if room:
        board = stage.update(without_names(room) if inbox.avoids(room) else room, now, ply)
    else:
        stage.clear()
        board = fragment(language, "home/tv_off.html", None, **_EMPTY)
    on_air = fragment(language, "home/on_air.html", room_id=room and room.id, is_a_replay=ply is not None)
    return {"on-air": on_air, "stage": board}
