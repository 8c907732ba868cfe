"""Seating the computer."""

from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.computer.levels import LEVELS, PERFECT
from app.refusals import Malformed
from app.rooms import computer
from app.rules.game import Game
from app.text import Text
from app.web.http.bodies import SEATED, problems
from app.web.http.site import Site, site_of
from app.web.http.visitors import visitor_of
from app.web.room.answers import carry_out
from app.web.room.replies import RoomState, room_reply
from app.web.room.requests import ComputerSeat

router = APIRouter()


async def levels_for(site: Site, game: Game) -> list[int]:
    return [*LEVELS, PERFECT] if await site.workers.is_solved(game.setup) else list(LEVELS)


async def check_level(site: Site, game: Game, level: int) -> None:
    if level == PERFECT and not await site.workers.is_solved(game.setup):
        raise Malformed(
            "not_solved",
            Text("Perfect needs `pylos solve` for that size and rule set. Choose a level from 1 to 5."),
        )


@router.post("/r/{room_id}/computer", include_in_schema=False)
async def seat_from_the_page(request: Request, room_id: str, level: Annotated[int, Form()]) -> Response:
    site, holder = site_of(request), visitor_of(request)
    await check_level(site, (await site.rooms.get(room_id)).game, level)
    return await carry_out(
        request, room_id, lambda room, now: computer.seat_computer(room, now, holder, level)
    )


@router.post(
    "/api/rooms/{id}/computer",
    response_model=RoomState,
    responses=problems(401, 404, 409),
    openapi_extra=SEATED,
)
async def seat_the_computer(request: Request, id: str, body: ComputerSeat | None = None) -> Response:
    """For a player or the host of a waiting room."""
    site, spec = site_of(request), body or ComputerSeat()
    await check_level(site, (await site.rooms.get(id)).game, spec.level)
    room = await site.rooms.change(
        id, lambda room, now: computer.seat_computer(room, now, visitor_of(request), spec.level, spec.seat)
    )
    return room_reply(room, site.now())
