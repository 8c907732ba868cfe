"""A click on the board: a whole move, or a step towards one that is only previewed."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from app.records.spelling import plain
from app.refusals import Forbidden, Refusal
from app.rooms import moves
from app.rooms.room import Room
from app.rooms.seats import held_seats
from app.text import Text
from app.web.pages.answers import answer, audience_of, carry_out, go_to
from app.web.problems import from_htmx
from app.web.site import site_of
from app.web.views.controls import controls_of
from app.web.views.frames import Frame
from app.web.views.room import RoomView, stamp_of
from app.web.visitors import visitor_of

router = APIRouter(include_in_schema=False)


class Click(BaseModel):
    ply: int
    undos: int
    move: str | None = None
    draft: str = ""
    typed: str | None = None
    drafting: str = ""


@router.post("/r/{room_id}/move")
async def click(request: Request, room_id: str, form: Annotated[Click, Form()]) -> Response:
    holder, move, draft = visitor_of(request), form.move, form.draft
    if form.typed is not None:
        move = typed = plain(form.typed).replace(" ", "-")
        if typed + "x" != form.drafting and _earns(await site_of(request).hall.room(room_id), typed):
            # As after a click, the take-backs are offered rather than forfeited.
            move, draft = None, typed + "x"
    if move is not None:
        return await carry_out(
            request, room_id, lambda room, now: moves.play(room, now, holder, move, form.ply, form.undos)
        )
    room = await site_of(request).hall.room(room_id)
    try:
        moves.check_turn(room, held_seats(room, holder), form.ply, form.undos)
        view = RoomView(room, audience_of(request, room), draft)
    except Refusal as refusal:
        return answer(request, room, refusal)
    return _show(request, view)


def _earns(room: Room, move: str) -> bool:
    try:
        return "x" not in move and bool(room.game.prompt(room.history.position, move + "x"))
    except Refusal:
        return False


@router.post("/r/{room_id}/hint")
async def hint(request: Request, room_id: str) -> Response:
    site = site_of(request)
    asked_about = await site.hall.room(room_id)
    audience = audience_of(request, asked_about)
    if not controls_of(asked_about, audience.seats).may_hint:
        raise Forbidden("no_hints", Text("Hints are for your own turn in a game against the computer."))
    verdict = await site.workers.analyse(asked_about.history)
    room = await site.hall.room(room_id)
    view = RoomView(room, audience, hint=verdict.best if stamp_of(room) == stamp_of(asked_about) else None)
    return _show(request, view)


def _show(request: Request, view: RoomView) -> Response:
    return (
        answer(request, view.room, frame=Frame(view)) if from_htmx(request) else go_to(request, view.link())
    )
