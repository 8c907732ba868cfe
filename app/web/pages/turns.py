"""A click on the board: a whole move, or a step towards one that is only previewed."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from app.refusals import Refusal
from app.rooms import moves
from app.rooms.seats import held_seats
from app.web.pages.answers import answer, audience_of, carry_out, go_to
from app.web.problems import from_htmx
from app.web.site import site_of
from app.web.views.frames import Frame
from app.web.views.room import RoomView
from app.web.visitors import visitor_of

router = APIRouter(include_in_schema=False)


class Click(BaseModel):
    ply: int
    undos: int
    move: str | None = None
    draft: str = ""


@router.post("/r/{room_id}/move")
async def click(request: Request, room_id: str, form: Annotated[Click, Form()]) -> Response:
    holder, move = visitor_of(request), form.move
    if move is not None:
        return await carry_out(
            request, room_id, lambda room, now: moves.play(room, now, holder, move, form.ply, form.undos)
        )
    room = await site_of(request).hall.room(room_id)
    try:
        moves.check_turn(room, held_seats(room, holder), form.ply, form.undos)
        view = RoomView(room, audience_of(request, room), form.draft)
    except Refusal as refusal:
        return answer(request, room, refusal)
    if form.draft and not from_htmx(request):
        return go_to(request, view.url(draft=form.draft, at=view.stamp))
    return answer(request, room, frame=Frame(view))
