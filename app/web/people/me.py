"""My own page, and all my games as a download."""

import time
from collections.abc import AsyncIterator

from fastapi import APIRouter, Request, Response, WebSocket

from app import access
from app.people.progress import STEPS
from app.rooms.tokens import is_room_id
from app.store import games, people, rivals
from app.store.games import GameFilter
from app.study.course import CHAPTERS
from app.web.http import visitors
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.live_page import LivePage, Parts
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.people.graph import GAMES_SHOWN, graph_of, rating_graph
from app.web.people.history import imports_of, page_of
from app.web.room.archive import AT_ONCE, archive
from app.web.room.next_game import back_link_part
from app.web.room.views import setups
from app.web.room.views.next_step import step_for
from app.web.room.views.players import person_name, points
from app.web.study.summaries import commonest_mistake, puzzle_stats
from app.web.tournaments.own import own_tournaments
from pylos.computer.levels import OPPONENTS

router = APIRouter(include_in_schema=False)

RIVALS_SHOWN = 12


@router.get("/me")
@Access.ANYBODY
async def my_page(request: Request, opponent: str | None = None, after: str | None = None) -> Response:
    me = visitors.person_of(request)
    if not me:
        return page(request, "people/nobody.html")
    curve, met = await site_of(request).read(
        lambda connection: (
            people.rating_curve(connection, me.id, GAMES_SHOWN),
            rivals.latest(connection, me.id, RIVALS_SHOWN),
        )
    )
    viewer = visitors.viewer_of(request)
    return page(
        request,
        "people/me.html",
        history=await page_of(request, me, opponent, after),
        opponent=opponent,
        tournaments=await own_tournaments(request, finished_too=True),
        puzzles=await puzzle_stats(request),
        habit=await commonest_mistake(request, me.id),
        rating=me.rating and me.rating.as_of(time.time()),
        rivals=[(access.person_seen_by(viewer, rival), tally) for rival, tally in met],
        imports=await imports_of(request, me),
        is_name_shown=bool(viewer.words.shown(me.name)),
        graph=rating_graph(curve) if curve else None,
        opponents=OPPONENTS if me.has_the_star_for(OPPONENTS[-1]) else STEPS,
        climb=graph_of(me.progress.trail) if len(set(me.progress.trail)) > 1 else None,
        steps=STEPS,
        chapters=[not chapter.first_open_task(me.progress) for chapter in CHAPTERS.values()],
        next_game=step_for(me.progress, "opponent"),
        setups=setups,
        person_name=person_name,
        points=points,
    )


@router.post("/me/name")
@Access.PERSON
async def rename(request: Request) -> Response:
    visitors.required_person(request)
    await visitors.ensure_person(request)
    return redirect_to(request, "/me")


@router.post("/me/seen")
@Access.PERSON
async def clear_results(request: Request) -> Response:
    await site_of(request).inboxes.mark_all_seen(visitors.required_person(request).id)
    return redirect_to(request, "/")


@router.get("/me/games.zip")
@Access.PERSON
async def download(request: Request) -> Response:
    site, me = site_of(request), visitors.required_person(request)
    rates.spend(request, rates.DOWNLOADS)

    async def batches() -> AsyncIterator[list[str]]:
        wanted = GameFilter(me.id, me.id, "finished")
        while True:
            versions, end = await site.read(games.read, wanted, AT_ONCE)
            yield list(versions)
            if not end:
                break
            wanted = wanted._replace(after=end)
        imported = list(await site.read(games.imported_by, me.id))
        for start in range(0, len(imported), AT_ONCE):
            yield imported[start : start + AT_ONCE]

    return archive(request, "pylos-games.zip", batches())


@router.websocket("/me/live")
@Access.ANYBODY
async def live(socket: WebSocket, here: str = "") -> None:
    """The masthead of a page that has no socket of its own. `here` is the room that it leads back to."""

    def parts() -> Parts:
        if not (series and series.value):
            return {}
        room = access.seen_by(page.viewer, series.value[0])
        return {"back": back_link_part(page.language, room, page.holder, is_a_rematch=room.id != here)}

    async with LivePage.accepted(socket) as page:
        series = await page.watch(page.site.series_feeds, here) if is_room_id(here) else None
        await page.serve(parts, here, heartbeat=None)
