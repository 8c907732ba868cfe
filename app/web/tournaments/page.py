"""A tournament's page and its socket."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.fairness import run_in_thread
from app.live.galleries import Gallery
from app.web.board.view import definitions
from app.web.http import sockets
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, fragment, page
from app.web.http.badge import Badge, badge_of
from app.web.http.site import public_origin, site_of
from app.web.http.visitors import visitor_of
from app.web.tournaments.commands import check_they_are_on
from app.web.tournaments.following import follow, time_signal
from app.web.tournaments.views.overview import Overview, Viewer, overview_of
from app.web.tournaments.views.own import awaited
from app.web.tournaments.views.words import FORMATS, heading_of

router = APIRouter(include_in_schema=False)

Round = Annotated[int | None, Query(alias="round", ge=1)]


async def _parts(overview: Overview, viewer: Viewer) -> dict[str, str]:
    if overview.is_quick_for(viewer):
        return overview.parts(viewer)
    return await run_in_thread(partial(overview.parts, viewer))


@router.get("/t/{tournament_id}")
async def tournament_page(request: Request, tournament_id: str, shown: Round = None) -> Response:
    site = site_of(request)
    tournament = await site.tournaments.get(tournament_id)
    overview = overview_of(tournament)
    viewer = Viewer(visitor_of(request), language_of(request), public_origin(request), shown)
    parts = {name: Markup(part) for name, part in (await _parts(overview, viewer)).items()}
    parts["sync"] = time_signal(site.now())
    if from_htmx(request):
        return HTMLResponse("".join(parts.values()), headers=NO_STORE)
    return page(
        request,
        "tournaments/page.html",
        tournament=tournament,
        heading=heading_of(tournament),
        format=FORMATS[tournament.conditions.format],
        tie_breaks=overview.tie_breaks,
        parts=parts,
        query=f"round={shown}" if shown else "",
        is_host=tournament.is_hosted_by(viewer.person),
        is_entrant=tournament.number_of(viewer.person) is not None,
        definitions=definitions([]),
    )


@router.websocket("/t/{tournament_id}/live")
async def live(socket: WebSocket, tournament_id: str, shown: Round = None, version: int = 0) -> None:
    """`version` is what the page was drawn from."""
    viewer = Viewer(visitor_of(socket), language_of(socket), public_origin(socket), shown)
    seen: dict[str, str] = {}
    seen_sign: Badge | None = None

    drawing: asyncio.Task[dict[str, str]] | None = None

    def fresh_parts(gallery: Gallery) -> dict[str, str]:
        """Those of a large field are drawn off the event loop, and come with a later push."""
        nonlocal drawing, version
        if drawing:
            if not drawing.done():
                return seen
            drawn, drawing = drawing.result(), None
            watcher.woken.set()
            return drawn
        if gallery.tournament.version == version or watcher in gallery.behind:
            return seen
        version, overview = gallery.tournament.version, overview_of(gallery.tournament)
        if overview.is_quick_for(viewer):
            return overview.parts(viewer)
        drawing = asyncio.create_task(_parts(overview, viewer))
        drawing.add_done_callback(lambda _: watcher.woken.set())
        return seen

    def news(gallery: Gallery) -> str:
        nonlocal seen, seen_sign
        badge = badge_of(inbox)
        # A page that is about to leave for its game needs no standings.
        is_leaving = seen_sign and badge.redirect not in (None, seen_sign.redirect) and not inbox.wooden
        parts = seen if is_leaving else fresh_parts(gallery)
        if is_host:
            parts = parts | {
                "awaited": fragment(
                    viewer.language, "tournaments/awaited.html", awaited(gallery, site_of(socket).now())
                )
            }
        changed = [part for name, part in parts.items() if seen.get(name) != part]
        if badge != seen_sign:
            changed.append(fragment(viewer.language, "http/badge.html", badge))
        seen, seen_sign = parts, badge
        return "".join(changed)

    async with sockets.accepted(socket) as watcher, sockets.own_inbox(socket, watcher) as inbox:
        check_they_are_on(socket)
        is_host = (await site_of(socket).tournaments.get(tournament_id)).is_hosted_by(viewer.person)
        await follow(socket, watcher, tournament_id, news, page=True, boards=is_host)
