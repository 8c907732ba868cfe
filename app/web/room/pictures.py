"""A room as a picture, and a finished game as a GIF."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.access import Shown
from app.refusals import Conflict, NotFound
from app.web.board.picture_files import gif_file, picture_file, preview_url
from app.web.http.guards.access import Access
from app.web.http.languages import Language, links_language
from app.web.http.site import site_of
from app.web.room.sight import in_public
from app.web.room.views.previews import preview_of
from pylos.text import Text

router = APIRouter(include_in_schema=False)

GIF_PLIES = 300


def room_preview_url(request: Request, room: Shown, ply: int) -> str:
    preview = preview_of(room, links_language(request), site_of(request).settings.site_name, ply)
    return preview_url(request, f"/r/{room.id}", preview, ply=ply)


@router.get("/r/{room_id}/picture.png")
@Access.LINK
async def picture(
    request: Request, room_id: str, language: Language, ply: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    site = site_of(request)
    room = in_public(request, await site.rooms.get(room_id))
    if ply and ply > room.ply:
        raise NotFound("no_such_ply", Text("The game has not got that far. Moves played: %(n)s.", n=room.ply))
    preview = preview_of(room, language, site.settings.site_name, ply)
    return await picture_file(request, f"pylos-{room.id}-{preview.history.ply}", preview)


@router.get("/r/{room_id}/game.gif")
@Access.LINK
async def gif(request: Request, room_id: str, language: Language) -> Response:
    site = site_of(request)
    room = in_public(request, await site.rooms.get(room_id))
    if not room.result:
        raise Conflict("not_over", Text("A GIF can be made once the game is over."))
    if room.ply > GIF_PLIES:
        raise Conflict(
            "too_long",
            Text("A GIF holds up to %(most)s moves, and this game has %(n)s.", most=GIF_PLIES, n=room.ply),
        )
    preview_at = partial(preview_of, room, language, site.settings.site_name)
    return await gif_file(request, f"pylos-{room.id}", preview_at, room.ply)
