"""The buttons around the board."""

from functools import partial
from typing import Annotated, get_args

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Conflict, Forbidden, Malformed
from app.rooms import endings, fair_play, offers, seats
from app.rooms.computer import level_beaten
from app.rooms.room import OfferKind, Visibility
from app.rules.history import History
from app.text import Text, quoted
from app.web.http import visitors
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.room import claims
from app.web.room.answers import answer, carry_out
from app.web.room.challenges import check_may_address, check_not_blocked
from app.web.room.making import RoomSpec, open_room

router = APIRouter(include_in_schema=False)

_POLICIES = {
    "resign": partial(endings.resign),
    "leave": partial(seats.leave),
    "decline": partial(endings.decline),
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
    if command == "offer-rematch":
        await check_may_address(site_of(request), await site_of(request).rooms.get(room_id), holder)
    return await carry_out(request, room_id, partial(_POLICIES[command], holder=holder))


@router.post("/r/{room_id}/branch")
async def play_from_here(
    request: Request,
    room_id: str,
    ply: Annotated[int, Form(ge=0)],
    computer: Annotated[bool, Form()] = False,
    level: Annotated[int, Form()] = 2,
) -> Response:
    source = await site_of(request).rooms.get(room_id)
    if fair_play.is_a_contest(source):
        raise Forbidden(
            "game_is_on", Text("A position from a game between people can be played on once it is over.")
        )
    person, history = await visitors.known_person(request), source.history.until(ply)
    # A position from a private game stays private.
    visibility: Visibility = "unlisted" if source.visibility == "unlisted" else "listed"
    spec = RoomSpec(
        history, (history.position.turn,), person.name, visibility, computer=level if computer else None
    )
    return redirect_to(request, f"/r/{(await open_room(site_of(request), spec, person.id, person)).id}")


@router.post("/r/{room_id}/next-level")
async def try_the_next_level(request: Request, room_id: str) -> Response:
    room = await site_of(request).rooms.get(room_id)
    seat = seats.held_seats(room, visitors.visitor_of(request))[0]
    if not (beaten := level_beaten(room, seat)):
        raise Conflict("not_won", Text("This game was not won against the computer."))
    person, clock = await visitors.known_person(request), room.clock and room.clock.afresh()
    spec = RoomSpec(History.of(room.game), (seat,), person.name, room.visibility, clock, beaten + 1)
    return redirect_to(request, f"/r/{(await open_room(site_of(request), spec, person.id, person)).id}")


@router.post("/r/{room_id}/sit")
async def sit(request: Request, room_id: str, seat: Annotated[int | None, Form()] = None) -> Response:
    site = site_of(request)
    room = await site.rooms.get(room_id)
    try:
        person = await visitors.known_person(request)
        await check_not_blocked(site, room, person)
    except (Malformed, Forbidden) as refusal:
        return answer(request, room, refusal)
    return await carry_out(
        request, room_id, lambda room, now: seats.sit(room, now, person.id, person.name, seat, person)
    )
