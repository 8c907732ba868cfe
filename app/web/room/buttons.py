"""The buttons around the board."""

from functools import partial
from typing import Annotated, get_args

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Malformed
from app.rooms import endings, offers, seats
from app.rooms.room import OfferKind, Visibility
from app.rooms.tokens import new_room_id
from app.text import Text, quoted
from app.web.http import visitors
from app.web.http.rendering import go_to
from app.web.http.site import site_of
from app.web.room import claims
from app.web.room.answers import carry_out
from app.web.room.computer import against_computer

router = APIRouter(include_in_schema=False)

_POLICIES = {
    "resign": partial(endings.resign),
    "leave": partial(seats.leave),
    "abort": partial(endings.abort),
    **{
        f"{verb}-{kind}": partial(policy, kind=kind)
        for verb, policy in (("offer", offers.make), ("accept", offers.accept), ("decline", offers.decline))
        for kind in get_args(OfferKind)
    },
}


@router.post("/r/{room_id}/command")
async def press(request: Request, room_id: str, command: Annotated[str, Form()]) -> Response:
    holder = visitors.visitor_of(request)
    if command in ("claim-win", "claim-draw"):
        return await carry_out(
            request, room_id, claims.claim(site_of(request), holder, command == "claim-draw")
        )
    if command not in _POLICIES:
        raise Malformed("unknown_command", Text("There is no command %(command)s.", command=quoted(command)))
    return await carry_out(request, room_id, partial(_POLICIES[command], holder=holder))


@router.post("/r/{room_id}/branch")
async def play_from_here(
    request: Request,
    room_id: str,
    ply: Annotated[int, Form(ge=0)],
    computer: Annotated[bool, Form()] = False,
    level: Annotated[int, Form()] = 2,
) -> Response:
    hall, holder = site_of(request).hall, visitors.known_visitor(request)
    source = await hall.room(room_id)
    # A position from a private game stays private.
    visibility: Visibility = "unlisted" if source.visibility == "unlisted" else "listed"
    room = seats.new_room(new_room_id(), source.history.until(ply), hall.now(), visibility, host=holder)
    room = seats.sit(room, hall.now(), holder, visitors.name_of(request), room.turn)
    if computer:
        room = await against_computer(site_of(request), room, holder, level)
    await hall.open(room)
    return go_to(request, f"/r/{room.id}")


@router.post("/r/{room_id}/sit")
async def sit(
    request: Request,
    room_id: str,
    name: Annotated[str | None, Form()] = None,
    seat: Annotated[int | None, Form()] = None,
) -> Response:
    holder = visitors.known_visitor(request)
    response = await carry_out(
        request, room_id, lambda room, now: seats.sit(room, now, holder, name or "", seat)
    )
    if name:
        visitors.remember_name(request, response, name)
    return response
