"""Endings and offers as JSON."""

from typing import Literal

from fastapi import APIRouter, Request, Response

from app.live.rooms import Command
from app.rooms import endings, offers, seats
from app.rooms.room import OfferKind
from app.web.http.bodies import SEATED, problems
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room import claims
from app.web.room.challenges import check_may_address
from app.web.room.replies import RoomState, room_reply
from app.web.room.requests import Claim

router = APIRouter(prefix="/api/rooms/{id}", responses=problems(401, 403, 404, 409, 429))


async def _carry_out(request: Request, room_id: str, command: Command) -> Response:
    rooms = site_of(request).rooms
    return room_reply(await rooms.change(room_id, command), rooms.now())


@router.post("/resign", response_model=RoomState, openapi_extra=SEATED)
async def resign(request: Request, id: str) -> Response:
    return await _carry_out(request, id, lambda room, now: endings.resign(room, now, visitor_of(request)))


@router.post("/abort", response_model=RoomState, openapi_extra=SEATED)
async def abort(request: Request, id: str) -> Response:
    """Ends the game with no result, until everybody has moved."""
    return await _carry_out(request, id, lambda room, now: endings.abort(room, now, visitor_of(request)))


@router.post("/decline", response_model=RoomState, openapi_extra=SEATED)
async def decline_a_challenge(request: Request, id: str) -> Response:
    """With the token of the person who was challenged. Taking the seat accepts it."""
    return await _carry_out(request, id, lambda room, now: endings.decline(room, now, visitor_of(request)))


@router.post("/leave", response_model=RoomState, openapi_extra=SEATED)
async def leave_the_seat(request: Request, id: str) -> Response:
    """Frees the token's seats, before the game starts."""
    return await _carry_out(request, id, lambda room, now: seats.leave(room, now, visitor_of(request)))


@router.post("/claim", response_model=RoomState, openapi_extra=SEATED)
async def claim_the_game(request: Request, id: str, body: Claim | None = None) -> Response:
    """For a timed game whose player to move has been gone for a good while."""
    draw = body is not None and body.result == "draw"
    return await _carry_out(request, id, claims.claim(site_of(request), visitor_of(request), draw))


@router.post("/offers/{kind}", response_model=RoomState, openapi_extra=SEATED)
async def make_an_offer(request: Request, id: str, kind: OfferKind) -> Response:
    """Offers a draw, an undo or a rematch. It lapses with the next move, but a draw outlasts its maker's."""
    if kind == "rematch":
        await check_may_address(site_of(request), await site_of(request).rooms.get(id), visitor_of(request))
    return await _carry_out(request, id, lambda room, now: offers.make(room, now, visitor_of(request), kind))


@router.post("/offers/{kind}/{answer}", response_model=RoomState, openapi_extra=SEATED)
async def answer_an_offer(
    request: Request, id: str, kind: OfferKind, answer: Literal["accept", "decline"]
) -> Response:
    """Declining one's own offer withdraws it."""
    policy = offers.accept if answer == "accept" else offers.decline
    return await _carry_out(request, id, lambda room, now: policy(room, now, visitor_of(request), kind))
