"""A room's board alone, for another site's frame or for a stream."""

from typing import Annotated, Literal
from urllib.parse import urlencode

from fastapi import APIRouter, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse, RedirectResponse

from app import access
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.languages import Language
from app.web.http.live_page import LivePage, Parts
from app.web.http.problems import from_htmx, no_such_page
from app.web.http.rendering import NO_STORE, render
from app.web.http.site import site_of
from app.web.room.sight import followed, in_public
from app.web.room.views.stage import Stage

router = APIRouter(include_in_schema=False)

FRAMED = Limits(rates.READS, is_framed=True)


@router.get("/r/{room_id}/embed")
@Access.LINK
@FRAMED
async def embed(
    request: Request,
    room_id: str,
    language: Language,
    ply: Annotated[int | None, Query(ge=0)] = None,
    theme: Literal["light", "dark", "transparent"] | None = None,
) -> Response:
    site = site_of(request)
    room = await site.rooms.get(room_id)
    options = {name: value for name, value in request.query_params.items() if name in ("theme", "lang")}
    if ply is None and (latest := await followed(request, room)) is not room:
        return RedirectResponse(f"/r/{latest.id}/embed?{urlencode(options)}".removesuffix("?"), 303)
    html = Stage(language).update(in_public(request, room), site.now(), ply)
    if not from_htmx(request):
        html = render(
            language,
            "room/embed.html",
            room=room,
            stage=html,
            ply=ply,
            theme=theme,
            query=f"?{urlencode(options | {'ply': ''})}",
            site_name=site.settings.site_name,
            notice="",
        )
    return HTMLResponse(html, headers=NO_STORE)


@router.websocket("/r/{room_id}/embed/live")
@Access.LINK
@FRAMED
async def live(socket: WebSocket, room_id: str, language: Language) -> None:
    async with LivePage.accepted(socket) as page:
        feed, stage = await page.watch(page.site.room_feeds, room_id), Stage(language)
        stays = bool(feed.value.rematch_id) and await followed(socket, feed.value) is feed.value

        def parts() -> Parts:
            # The page then reloads, which leads it to the rematch. One that is deleted or unlisted would not.
            if not stays and access.seen_by(page.viewer, feed.value).rematch_id:
                raise no_such_page()
            return {"stage": stage.update(in_public(socket, feed.value), page.site.now())}

        await page.serve(parts)
