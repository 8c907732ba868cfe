"""The JSON routes of the commands in `app/rooms/commands.py`, and of claims."""

from typing import Any, Literal

from fastapi import APIRouter, Request, Response

from app.rooms.commands import COMMANDS, RoomCommand
from app.rooms.room import OfferKind
from app.web.http.bodies import SEATED, problems
from app.web.http.guards.access import Access
from app.web.http.site import site_of
from app.web.http.visitors import viewer_of
from app.web.room.replies import RoomState, room_reply
from app.web.room.requests import Claim

router = APIRouter(prefix="/api/rooms/{id}", responses=problems(401, 403, 404, 409, 429))

_COMMAND: dict[str, Any] = {"response_model": RoomState, "openapi_extra": SEATED}


async def _run(request: Request, room_id: str, name: str) -> Response:
    return room_reply(request, await site_of(request).games.run(room_id, viewer_of(request), name))


def _add_route(name: str, command: RoomCommand) -> None:
    @router.post(f"/{name}", name=command.title, description=command.description, **_COMMAND)
    @Access.LINK
    async def run(request: Request, id: str) -> Response:
        return await _run(request, id, name)


for name, command in COMMANDS.items():
    if command.title:
        _add_route(name, command)


@router.post("/claim", **_COMMAND)
@Access.LINK
async def claim_the_game(request: Request, id: str, body: Claim | None = None) -> Response:
    """Ends a timed game whose player to move has been gone for long enough."""
    return await _run(request, id, f"claim-{(body or Claim()).result}")


@router.post("/offers/{kind}", **_COMMAND)
@Access.LINK
async def make_an_offer(request: Request, id: str, kind: OfferKind) -> Response:
    """Offers a draw, an undo or a rematch. It lapses with the next move, except one's own after a draw."""
    return await _run(request, id, f"offer-{kind}")


@router.post("/offers/{kind}/{answer}", **_COMMAND)
@Access.LINK
async def answer_an_offer(
    request: Request, id: str, kind: OfferKind, answer: Literal["accept", "decline"]
) -> Response:
    """Declining one's own offer withdraws it."""
    return await _run(request, id, f"{answer}-{kind}")
