"""Carrying a seat to another device."""

from fastapi import APIRouter, Request, Response

from app import codes
from app.refusals import NotFound
from app.rooms import passes
from app.rooms.tokens import hash_secret, new_secret
from app.web.board.colours import colour_name
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.bodies import SEATED, problems
from app.web.http.guards.access import Access
from app.web.http.rendering import page, redirect_to
from app.web.http.site import public_origin, site_of
from app.web.http.visitors import visitor_of
from app.web.room.replies import CarriedSeats, NewPass
from app.web.room.requests import PassCode
from app.web.room.sight import followed, in_public
from app.web.room.views.cards import card_of
from app.web.room.views.invitation import invitation_to

router = APIRouter()


async def _issue(request: Request, room_id: str, holder: str | None) -> str:
    code = new_secret()
    await site_of(request).rooms.change_latest(
        room_id, lambda room, now: passes.issue(room, now, holder, hash_secret(code))
    )
    return code


def _path(room_id: str, code: str) -> str:
    return f"/private-seat/{room_id}/{code}"


@router.post("/r/{room_id}/carry", include_in_schema=False)
@Access.LINK
async def carry(request: Request, room_id: str) -> Response:
    code = await _issue(request, room_id, visitors.visitor_of(request))
    return redirect_to(request, _path(room_id, code))


@router.get("/private-seat/{room_id}/{code}", include_in_schema=False)
@Access.CODE
async def offer_the_seat(request: Request, room_id: str, code: str) -> Response:
    rooms = site_of(request).rooms
    room = await rooms.latest(await rooms.get(room_id))
    try:
        issuer = passes.find(room, site_of(request).now(), hash_secret(code)).grants
    except NotFound as used:
        return await _after_its_use(request, room_id, used)
    if issuer == visitors.visitor_of(request):
        invitation = invitation_to(request, _path(room_id, code))
        return page(
            request, "room/pass.html", from_room=room_id, invitation=invitation, minutes=codes.LIFETIME // 60
        )
    seats = room.seats_of(issuer)
    card, colours = card_of(in_public(request, room)), [colour_name(room.game, seat) for seat in seats]
    return page(
        request,
        "room/redeem.html",
        card=card,
        colours=colours,
        definitions=definitions([card.board.projection]),
    )


@router.post("/private-seat/{room_id}/{code}", include_in_schema=False)
@Access.CODE
async def take_the_seat(request: Request, room_id: str, code: str) -> Response:
    holder = (await visitors.ensure_person(request)).id
    try:
        await site_of(request).rooms.change_latest(
            room_id, lambda room, now: passes.redeem(room, now, holder, hash_secret(code))
        )
    except NotFound as used:
        return await _after_its_use(request, room_id, used)
    return redirect_to(request, f"/r/{room_id}")


async def _after_its_use(request: Request, room_id: str, used: NotFound) -> Response:
    room = await followed(request, await site_of(request).rooms.get(room_id))
    if room.seats_of(visitors.visitor_of(request)):
        return redirect_to(request, f"/r/{room.id}")
    return page(request, "http/problem.html", status=404, refusal=used, back_to=room.id)


@router.post(
    "/api/rooms/{id}/passes",
    status_code=201,
    responses=problems(401, 403, 404, 409, 429),
    openapi_extra=SEATED,
)
@Access.LINK
async def make_a_pass(request: Request, id: str) -> NewPass:
    """A private code and link by which one other device may share this seat."""
    code = await _issue(request, id, visitor_of(request))
    url = public_origin(request) + _path(id, code)
    return {"code": code, "url": url, "expires_in": codes.LIFETIME}


@router.post("/api/rooms/{id}/passes/redeem", status_code=201, responses=problems(404))
@Access.CODE
async def redeem_a_pass(request: Request, id: str, body: PassCode) -> CarriedSeats:
    token = new_secret()
    holder = hash_secret(token)
    room = await site_of(request).rooms.change_latest(
        id, lambda room, now: passes.redeem(room, now, holder, hash_secret(body.code))
    )
    return {"seats": room.seats_of(holder), "token": token}
