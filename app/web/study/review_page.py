"""The review of a finished game: the analysis board, with the game on it."""

from contextlib import suppress
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.refusals import Unavailable
from app.rules.history import History
from app.study.mistakes import decisive
from app.study.move_tree import MoveTree
from app.web.http.problems import from_htmx
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.hints import check_may_be_helped
from app.web.room.views.players import far_and_near, name_plates
from app.web.room.views.status import status_of
from app.web.study.analysis_page import board_page
from app.web.study.analysis_shared import (
    ANALYSIS_TIMEOUT,
    AnalysisQuery,
    partial_response,
    replayed,
    view_for,
)
from app.web.study.views.analysis import AnalysisUrls
from app.web.study.views.review import ReviewView

router = APIRouter(include_in_schema=False)


@router.get("/r/{room_id}/review")
async def review_page(request: Request, room_id: str, query: Annotated[AnalysisQuery, Query()]) -> Response:
    site = site_of(request)
    room, review = await site.rooms.get(room_id), None
    await check_may_be_helped(request)
    if from_htmx(request) and query.part != "review":
        with suppress(Unavailable):  # The board works without the review.
            review = await site.analyst.review(room, wait=0)
    else:
        review = await site.analyst.review(room, ANALYSIS_TIMEOUT if query.part else 1)
    winner, game = room.result.winner if room.result else None, room.history
    worst = decisive(game, review.mistakes, winner) if review else None
    if query.part == "review":
        return Response(
            status_code=204, headers={"pylos-ply": str(worst.ply if worst else game.ply)} if review else {}
        )

    whole = await replayed(History.of(room.game), query.moves) if query.moves else game
    ply = query.ply if query.ply is not None else worst.ply if worst and not query.moves else whole.ply
    tree = MoveTree(whole.moves, game.moves, min(ply, whole.ply), is_a_game=True)
    view = await view_for(request, AnalysisUrls(f"/r/{room.id}/review"), query, tree, game)
    seats = room.seats_of(visitor_of(request))
    context = {
        "room": room,
        "review": review and ReviewView(view, review, winner),
        "plates": name_plates(room, ()),
        "seats": seats,
    }
    if part := partial_response(request, query, view, **context):
        return part
    if view.tree != tree:
        return redirect_to(request, view.urls.url(view.tree))
    return await board_page(
        request,
        view,
        max((player.level for player in room.players if player and player.level), default=None),
        from_room=room.id if seats else None,
        result=status_of(room, ()),
        sides=far_and_near(room, seats),
        seat=seats[0] if len(seats) == 1 else None,
        is_placed=query.ply is not None or bool(query.moves),
        **context,
    )
