"""The lobby as JSON."""

from typing import Literal

from fastapi import APIRouter, Request

from app import access
from app.store.games import Cursor
from app.web.http.bodies import problems
from app.web.http.guards.access import Access
from app.web.http.paging import After, Limit, format_cursor, parse_cursor
from app.web.http.site import site_of
from app.web.http.visitors import viewer_of
from app.web.room.replies import Games, listed_game

router = APIRouter()

MAX_LISTED = 500


@router.get("/api/rooms", responses=problems())
@Access.LOBBY
async def list_the_lobby(
    request: Request,
    status: Literal["waiting", "playing"] | None = None,
    limit: Limit = 20,
    after: After = None,
) -> Games:
    """The open rooms, the games to watch, or both; the latest first. A person's blocks apply."""
    lobby, start = site_of(request).lobby, parse_cursor(after)
    listed = {
        Cursor(round(each.active_at * 1e6), each.id): each
        for kind in (("waiting", "playing") if status is None else (status,))
        for each in await lobby.listed(kind, MAX_LISTED)
    }
    cursors = sorted((cursor for cursor in listed if not start or cursor < start), reverse=True)
    rooms = await lobby.rooms([listed[cursor] for cursor in cursors[:limit]])
    viewer = viewer_of(request)
    found = [access.seen_by(viewer, room) for room in rooms if access.finds_in_the_lobby(viewer, room)]
    end = cursors[limit - 1] if len(cursors) > limit else None
    return {"games": [listed_game(room) for room in found], "next": format_cursor(end)}
