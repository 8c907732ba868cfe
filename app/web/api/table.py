"""What happens around the board, as JSON: endings, offers, chat and passes."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from app.live.hall import Command
from app.rooms import chat, endings, offers, passes
from app.rooms.room import Line, OfferKind
from app.rooms.seats import check_member
from app.rooms.tokens import holder_of, new_secret
from app.web import commands
from app.web.api.replies import CarriedSeats, NewPass, RoomState, problems, room_reply
from app.web.api.requests import Claim, NewLine, PassCode
from app.web.api.rooms import SEATED
from app.web.site import public_origin, site_of
from app.web.visitors import bearer_of

router = APIRouter(prefix="/api/rooms/{id}")
seated = APIRouter(responses=problems(401, 403, 404, 409, 429))


async def _carry_out(request: Request, room_id: str, command: Command) -> Response:
    hall = site_of(request).hall
    return room_reply(await hall.change(room_id, command), hall.now())


@seated.post("/resign", response_model=RoomState, openapi_extra=SEATED)
async def resign(request: Request, id: str) -> Response:
    return await _carry_out(request, id, lambda room, now: endings.resign(room, now, bearer_of(request)))


@seated.post("/abort", response_model=RoomState, openapi_extra=SEATED)
async def abort(request: Request, id: str) -> Response:
    """Ends the game with no result, until everybody has moved."""
    return await _carry_out(request, id, lambda room, now: endings.abort(room, now, bearer_of(request)))


@seated.post("/claim", response_model=RoomState, openapi_extra=SEATED)
async def claim_the_game(request: Request, id: str, body: Claim | None = None) -> Response:
    """For a timed game whose player to move has been gone for a good while."""
    draw = body is not None and body.result == "draw"
    return await _carry_out(request, id, commands.claim(site_of(request), bearer_of(request), draw))


@seated.post("/offers/{kind}", response_model=RoomState, openapi_extra=SEATED)
async def make_an_offer(request: Request, id: str, kind: OfferKind) -> Response:
    """Offers a draw, an undo or a rematch. It lapses with the next move."""
    return await _carry_out(request, id, lambda room, now: offers.make(room, now, bearer_of(request), kind))


@seated.post("/offers/{kind}/{answer}", response_model=RoomState, openapi_extra=SEATED)
async def answer_an_offer(
    request: Request, id: str, kind: OfferKind, answer: Literal["accept", "decline"]
) -> Response:
    """Declining one's own offer withdraws it."""
    policy = offers.accept if answer == "accept" else offers.decline
    return await _carry_out(request, id, lambda room, now: policy(room, now, bearer_of(request), kind))


@seated.post("/passes", status_code=201, openapi_extra=SEATED)
async def make_a_pass(request: Request, id: str) -> NewPass:
    """A private code and link by which one other device may share this seat."""
    code = await commands.issue_pass(request, id, bearer_of(request))
    url = public_origin(request) + commands.pass_path(id, code)
    return {"code": code, "url": url, "expires_in": passes.LIFETIME}


router.include_router(seated)


@router.post("/passes/redeem", status_code=201, responses=problems(404))
async def redeem_a_pass(request: Request, id: str, body: PassCode) -> CarriedSeats:
    token = new_secret()
    holder = holder_of(token)
    room = await site_of(request).hall.change(
        id, lambda room, now: passes.redeem(room, now, holder, holder_of(body.code))
    )
    return {"seats": room.seats_of(holder), "token": token}


async def _speaker(request: Request, room_id: str) -> str | None:
    """No token is a spectator, but a wrong one is a mistake."""
    commands.check_chat_is_on(site_of(request))
    holder = bearer_of(request)
    if holder:
        check_member(await site_of(request).hall.room(room_id), holder)
    return holder


@router.get("/chat", responses=problems(401, 403, 404))
async def read_the_chat(request: Request, id: str) -> list[Line]:
    """With a seat's token, spectators' lines are left out until the game is over."""
    holder = await _speaker(request, id)
    room = await site_of(request).hall.room(id)
    return chat.heard_by(room, room.seats_of(holder))


@router.post("/chat", status_code=201, responses=problems(401, 403, 404, 409, 429))
async def say_something(request: Request, id: str, body: NewLine) -> Line:
    """As a player with a seat's token, otherwise as a spectator."""
    holder = await _speaker(request, id)
    room = await site_of(request).hall.change(
        id, lambda room, _: chat.say(room, holder, body.text, body.name or "")
    )
    return room.chat[-1]
