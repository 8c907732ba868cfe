"""Carrying a seat to another device."""

from fastapi import APIRouter, Request, Response

from app.rooms import passes
from app.rooms.tokens import holder_of
from app.web import commands, visitors
from app.web.drawing.colours import colour_name
from app.web.pages.answers import go_to
from app.web.rendering import page
from app.web.site import public_origin, site_of
from app.web.views.cards import card_of
from app.web.views.invitation import Invitation

router = APIRouter(include_in_schema=False)


@router.post("/r/{room_id}/carry")
async def make_a_pass(request: Request, room_id: str) -> Response:
    code = await commands.issue_pass(request, room_id, visitors.visitor_of(request))
    return go_to(request, commands.pass_path(room_id, code))


@router.get("/private-seat/{room_id}/{code}")
async def offer_the_seat(request: Request, room_id: str, code: str) -> Response:
    hall = site_of(request).hall
    room = await hall.room(room_id)
    issuer = passes.find(room, hall.now(), holder_of(code)).holder
    if issuer == visitors.visitor_of(request):
        invitation = Invitation(public_origin(request) + commands.pass_path(room_id, code))
        return page(
            request, "seat/pass.html", from_room=room_id, invitation=invitation, minutes=passes.LIFETIME // 60
        )
    seats = room.seats_of(issuer)
    card, colours = card_of(room), [colour_name(room.game, seat) for seat in seats]
    return page(request, "seat/redeem.html", card=card, colours=colours, stages={card.scene.stage})


@router.post("/private-seat/{room_id}/{code}")
async def take_the_seat(request: Request, room_id: str, code: str) -> Response:
    holder = visitors.known_visitor(request)
    await site_of(request).hall.change(
        room_id, lambda room, now: passes.redeem(room, now, holder, holder_of(code))
    )
    return go_to(request, f"/r/{room_id}")
