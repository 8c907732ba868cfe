"""Whether anybody plays, what is wrong with the set-up, and the solver."""

import re
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response

from app.store import activity, queries, solving
from app.store.backup import about_backups
from app.store.store import DatabaseDamaged
from app.web.admin.access import PATH, admin_page
from app.web.admin.checks import faults_of
from app.web.admin.moderating import back_to
from app.web.http.guards.access import Access
from app.web.http.site import site_of
from app.web.room.views.invitation import invitation_to
from pylos.rules.family import game_of

router = APIRouter(prefix=PATH, include_in_schema=False)

DAYS_SHOWN, ROOMS_SHOWN = 28, 20
PLIES_TO_SOLVE = 64
"""The solver makes this many passes over 4×4."""


@router.get("/activity")
@Access.HOST
async def show_activity(request: Request) -> Response:
    site = site_of(request)
    present = site.presence.everywhere()
    busiest = sorted(present, key=lambda room: -present[room].spectators)[:ROOMS_SHOWN]
    return admin_page(
        request,
        "admin/activity.html",
        present=present,
        rooms=await site.rooms.get_many(await site.read(queries.versions, busiest)),
        counts=await site.read(activity.counts, DAYS_SHOWN),
        weeks=await site.read(activity.counts, DAYS_SHOWN // 7, 7),
        days=[datetime.now(UTC).date() - timedelta(ago) for ago in reversed(range(DAYS_SHOWN))],
    )


@router.get("/server")
@Access.HOST
async def show_server(request: Request) -> Response:
    site, job, games = site_of(request), None, None
    await site.safekeeping.damage()
    with suppress(DatabaseDamaged):
        games = await site.read(activity.count_games)
        job = await site.read(solving.read)
    ply = re.search(r"ply +(\d+)", job.progress) if job else None
    return admin_page(
        request,
        "admin/server.html",
        faults=faults_of(request),
        is_solved=await site.workers.is_solved(game_of().setup),
        job=job,
        database=site.database,
        games=games,
        backups=about_backups(site.safekeeping.backups),
        invitation=invitation_to(request),
        passes=(int(ply[1]) if ply else 0, PLIES_TO_SOLVE),
    )


@router.post("/solve")
@Access.HOST
async def solve(
    request: Request,
    size: Annotated[Literal["3", "4"], Form()],
    stop: Annotated[bool, Form()] = False,
) -> Response:
    site = site_of(request)
    await (site.solver.stop() if stop else site.solver.start(int(size)))
    await site.moderation.record("stop-solving" if stop else "solve", f"size {size}")
    return back_to(request, "/server", "The solver is stopped." if stop else "The solver is starting.")
