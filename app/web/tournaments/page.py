"""A tournament's page and its socket."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.live.galleries import Gallery
from app.web.board.view import definitions
from app.web.http import sockets
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, fragment, page
from app.web.http.sign import Sign, sign_of
from app.web.http.site import public_origin, site_of
from app.web.http.visitors import visitor_of
from app.web.tournaments.following import follow, time_signal
from app.web.tournaments.views.overview import Viewer, overview_of
from app.web.tournaments.views.words import FORMATS, heading_of

router = APIRouter(include_in_schema=False)

Round = Annotated[int | None, Query(alias="round", ge=1)]


@router.get("/t/{tournament_id}")
async def tournament_page(request: Request, tournament_id: str, shown: Round = None) -> Response:
    site = site_of(request)
    tournament = await site.tournaments.get(tournament_id)
    overview = overview_of(tournament)
    viewer = Viewer(visitor_of(request), language_of(request), public_origin(request), shown)
    parts = {name: Markup(part) for name, part in overview.parts(viewer).items()}
    parts["sync"] = time_signal(site.hall.now())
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
    seen_sign: Sign | None = None

    def news(gallery: Gallery) -> str:
        nonlocal seen, seen_sign, version
        changed, sign = [], sign_of(desk)
        if sign != seen_sign:
            changed.append(str(fragment(viewer.language, "http/sign.html", sign)))
        # A page that is about to leave for its game needs no standings, and the others wait their turn.
        is_leaving = seen_sign is not None and sign.summons not in (None, seen_sign.summons)
        if gallery.tournament.version != version and not (is_leaving or watcher in gallery.behind):
            version, parts = gallery.tournament.version, overview_of(gallery.tournament).parts(viewer)
            changed += [part for name, part in parts.items() if seen.get(name) != part]
            seen = parts
        seen_sign = sign
        return "".join(changed)

    async with sockets.accepted(socket) as watcher, sockets.own_desk(socket, watcher) as desk:
        await follow(socket, watcher, tournament_id, news)
