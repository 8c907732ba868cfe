"""The review of a finished game: the analysis board, with the game on it."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.access import Shown
from app.refusals import Unavailable
from app.rooms.room import Room
from app.study.move_tree import MoveTree
from app.web.board.picture_files import picture_file, preview_url
from app.web.board.previews import Preview
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.hints import check_may_be_helped
from app.web.room.sight import in_public, seen
from app.web.room.views.players import far_and_near, name_plates, short_name
from app.web.room.views.previews import players_of, preview_of, summary_of
from app.web.room.views.status import status_of
from app.web.study.analysis_page import board_page
from app.web.study.analysis_shared import (
    AnalysisQuery,
    partial_response,
    replayed,
    view_for,
)
from app.web.study.views.analysis import AnalysisUrls
from app.web.study.views.previews import position_preview
from app.web.study.views.review import ReviewView, stage_of
from pylos.rules.history import History

router = APIRouter(include_in_schema=False)

PAGE_WAIT, POLL_WAIT = 0.2, 1.0


@router.get("/r/{room_id}/review")
@Access.LINK
async def review_page(request: Request, room_id: str, query: Annotated[AnalysisQuery, Query()]) -> Response:
    site = site_of(request)
    stored, reviewing = await site.rooms.get(room_id), None
    room, public = await seen(request, stored), in_public(request, stored)
    await check_may_be_helped(request)
    # The board works without the review, and the page goes on asking for it.
    with suppress(Unavailable):
        reviewing = await site.analyst.review(
            room, POLL_WAIT if query.part == "review" else 0 if from_htmx(request) else PAGE_WAIT
        )
    game, seats = room.history, room.seats_of(visitor_of(request))
    lead = next(iter(reviewing.found.moments(seats)), None) if reviewing and reviewing.found else None
    if query.part == "review":
        headers = {
            "pylos-stage": stage_of(reviewing),
            "pylos-progress": str(reviewing.progress if reviewing else 0),
        }
        return Response(status_code=204, headers=headers | ({} if lead is None else {"pylos-ply": str(lead)}))

    whole = await _line(room, query)
    ply = query.ply if query.ply is not None else lead if lead is not None and not query.moves else whole.ply
    tree = MoveTree(whole.moves, game.moves, min(ply, whole.ply), is_a_game=True)
    view = await view_for(request, AnalysisUrls(f"/r/{room.id}/review"), query, tree, game)
    context = {
        "room": room,
        "review": ReviewView(
            view, reviewing, seats, [short_name(room, seat) for seat in range(room.game.seats)]
        ),
        "plates": name_plates(room, ()),
        "seats": seats,
    }
    if part := partial_response(request, query, view, **context):
        return part
    if view.has_moved:
        return redirect_to(request, view.urls.url(view.tree))
    return await board_page(
        request,
        view,
        max((player.computer for player in room.players if player and player.computer), default=None),
        from_room=room.id if seats else None,
        preview=_preview_url(request, public, view.shown if query.ply is not None else whole),
        players=players_of(public),
        summary=summary_of(public),
        result=status_of(room, ()),
        sides=far_and_near(room, seats),
        seat=seats[0] if len(seats) == 1 else None,
        is_placed=query.ply is not None or bool(query.moves) or lead is not None,
        **context,
    )


@router.get("/r/{room_id}/review/picture.png")
@Access.LINK
async def picture(request: Request, room_id: str, query: Annotated[AnalysisQuery, Query()]) -> Response:
    room = in_public(request, await site_of(request).rooms.get(room_id))
    shown = (await _line(room, query)).until(query.ply)
    return await picture_file(request, f"pylos-{room.id}-{shown.ply}", _preview(request, room, shown))


async def _line(room: Room, query: AnalysisQuery) -> History:
    return await replayed(room.history.until(0), query.moves) if query.moves else room.history


def _preview(request: Request, room: Shown, shown: History) -> Preview:
    """A position that the game never reached is shown without the players."""
    language, site = language_of(request), site_of(request).settings.site_name
    if room.history.moves[: shown.ply] == shown.moves:
        return preview_of(room, language, site, shown.ply)
    return position_preview(shown, language, site)


def _preview_url(request: Request, room: Shown, shown: History) -> str:
    moves = {} if room.history.moves[: shown.ply] == shown.moves else {"moves": " ".join(shown.moves)}
    preview = _preview(request, room, shown)
    return preview_url(request, f"/r/{room.id}/review", preview, **moves, ply=shown.ply)
