"""The buttons around the board."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Forbidden
from app.rooms import fair_play
from app.rooms.spec import RoomSpec
from app.web.http import visitors
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.room.opponents import Step, opponent_for
from app.web.room.responses import respond, respond_to
from pylos.refusals import Malformed
from pylos.text import Text

router = APIRouter(include_in_schema=False)


@router.post("/r/{room_id}/command")
@Access.LINK
async def press(request: Request, room_id: str, command: Annotated[str, Form()]) -> Response:
    viewer = visitors.viewer_of(request)
    return await respond_to(request, room_id, site_of(request).games.run(room_id, viewer, command))


@router.post("/r/{room_id}/branch")
@Access.LINK
@Limits(rates.ROOMS)
async def play_from_here(
    request: Request,
    room_id: str,
    ply: Annotated[int, Form(ge=0)],
    computer: Annotated[bool, Form()] = False,
    level: Annotated[Step, Form()] = "",
) -> Response:
    source = await site_of(request).rooms.get(room_id)
    if fair_play.is_a_contest(source):
        raise Forbidden(
            "game_is_on", Text("A position from a game between people can be played on once it is over.")
        )
    person, history = await visitors.ensure_person(request), source.history.until(ply)
    opponent = opponent_for(person, level) if computer else None
    spec = RoomSpec(history, (history.position.turn,), person.name, computer=opponent)
    return redirect_to(
        request, f"/r/{(await site_of(request).games.open(spec, visitors.viewer_of(request))).id}"
    )


@router.post("/r/{room_id}/sit")
@Access.LINK
async def sit(
    request: Request,
    room_id: str,
    seat: Annotated[int | None, Form()] = None,
    saw_unlisted: Annotated[bool, Form()] = False,
) -> Response:
    site = site_of(request)
    room = await site.rooms.get(room_id)
    try:
        await visitors.ensure_person(request)
    except Malformed as refusal:
        return respond(request, room, refusal)
    return await respond_to(
        request, room_id, site.games.sit_on_a_page(room_id, visitors.viewer_of(request), seat, saw_unlisted)
    )


@router.post("/r/{room_id}/computer")
@Access.LINK
async def seat_the_computer(request: Request, room_id: str, level: Annotated[Step, Form()]) -> Response:
    holder, opponent = visitors.visitor_of(request), opponent_for(visitors.person_of(request), level)
    return await respond_to(request, room_id, site_of(request).games.seat_computer(room_id, holder, opponent))
