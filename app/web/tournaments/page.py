"""A tournament's page and its socket."""

import asyncio
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from markupsafe import Markup

from app.fairness import run_in_thread
from app.live.feeds import Feed
from app.live.tournament_feeds import Boards
from app.tournaments.tournament import Tournament
from app.web.board.view import definitions
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.live_page import LivePage, Parts
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, page, redirect_to
from app.web.http.site import site_of
from app.web.http.visitors import viewer_of, visitor_of
from app.web.room.tournament_role import note_a_visit
from app.web.room.views.invitation import invitation_to
from app.web.tournaments.views.overview import Audience, Overview, overview_of, time_part
from app.web.tournaments.views.own import awaited_part
from app.web.tournaments.views.words import heading_of
from pylos.text import Text

router = APIRouter(include_in_schema=False)

Round = Annotated[int | None, Query(alias="round", ge=1)]


async def _parts(overview: Overview, audience: Audience) -> dict[str, str]:
    if overview.is_quick_for(audience):
        return overview.parts(audience)
    return await run_in_thread(partial(overview.parts, audience))


@router.get("/t/{tournament_id}")
@Access.TOURNAMENT
async def tournament_page(request: Request, tournament_id: str, shown: Round = None) -> Response:
    site = site_of(request)
    tournament = await site.tournaments.get(tournament_id)
    overview = overview_of(viewer_of(request), tournament)
    audience = Audience(visitor_of(request), language_of(request), invitation_to(request), shown)
    parts = {name: Markup(part) for name, part in (await _parts(overview, audience)).items()}
    parts["sync"] = time_part(site.now())
    if from_htmx(request):
        return HTMLResponse("".join(parts.values()), headers=NO_STORE)
    response = page(
        request,
        "tournaments/page.html",
        tournament=overview.tournament,
        heading=heading_of(tournament),
        tie_breaks=overview.tie_breaks,
        parts=parts,
        query=f"round={shown}" if shown else "",
        is_host=tournament.is_hosted_by(audience.person),
        is_entrant=tournament.number_of(audience.person) is not None,
        definitions=definitions([]),
    )
    note_a_visit(request, response, tournament.id)
    return response


@router.get("/t/{tournament_id}/next-board")
@Access.TOURNAMENT
async def next_board(request: Request, tournament_id: str, after: str = "") -> Response:
    """Go to the game that is on after the one in the room `after`, or to the first."""
    tournament = await site_of(request).tournaments.get(tournament_id)
    here = next((at for at, match in enumerate(tournament.matches) if match.room == after), -1)
    others = [at for at in tournament.running if tournament.matches[at].room and at != here]
    if not others:
        return redirect_to(request, f"/t/{tournament.id}", Text("No other game is on."))
    following = next((at for at in others if at > here), others[0])
    response = redirect_to(request, f"/r/{tournament.matches[following].room}")
    note_a_visit(request, response, tournament.id)
    return response


@router.websocket("/t/{tournament_id}/live")
@Access.TOURNAMENT
async def live(socket: WebSocket, tournament_id: str, shown: Round = None, version: int = 0) -> None:
    """`version` is the one that the page was drawn from."""
    async with LivePage.accepted(socket) as page:
        feed = await page.watch(page.site.tournament_feeds, tournament_id)
        is_host = feed.value.is_hosted_by(page.holder)
        boards = await page.watch(page.site.board_feeds, tournament_id) if is_host else None
        audience = Audience(page.holder, page.language, invitation_to(socket), shown)
        await page.serve(LiveTournament(page, audience, feed, boards, version).parts)


class LiveTournament:
    def __init__(
        self,
        page: LivePage,
        audience: Audience,
        feed: Feed[Tournament],
        boards: Feed[Boards] | None,
        version: int,
    ) -> None:
        self._page, self._audience, self._feed, self._boards, self._version = (
            page,
            audience,
            feed,
            boards,
            version,
        )
        self._drawing: asyncio.Task[dict[str, str]] | None = None
        self._redirect, self._is_first = "", True

    def parts(self) -> Parts:
        page, tournament, redirect = self._page, self._feed.value, self._page.badge.redirect or ""
        if self._boards and (site := invitation_to(page.socket)) != self._audience.site:
            self._audience, self._version = self._audience._replace(site=site), 0
        # A page that is about to leave for its game needs no standings.
        is_leaving = not self._is_first and redirect not in ("", self._redirect) and not page.inbox.wooden
        parts = {} if is_leaving else self._overview(tournament)
        if parts or self._is_first:
            parts["sync"] = time_part(page.site.now())
        if self._boards:
            parts["awaited"] = awaited_part(page.language, self._boards.value)
        self._redirect, self._is_first = redirect, False
        return parts

    def _overview(self, tournament: Tournament) -> dict[str, str]:
        """A large field is drawn off the event loop, and comes with a later update."""
        woken = self._page.woken
        if self._drawing and self._drawing.done():
            drawn, self._drawing = self._drawing.result(), None
            woken.set()  # There may be a newer version by now.
            return drawn
        if self._drawing or tournament.version == self._version or self._page in self._feed.behind:
            return {}
        self._version, overview = tournament.version, overview_of(self._page.viewer, tournament)
        if overview.is_quick_for(self._audience):
            return overview.parts(self._audience)
        self._drawing = asyncio.create_task(_parts(overview, self._audience))
        self._drawing.add_done_callback(lambda _: woken.set())
        return {}
