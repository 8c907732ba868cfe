"""The computer as JSON."""

from fastapi import APIRouter, Request, Response

from app.rooms import computer
from app.rules.family import game_of
from app.rules.history import History
from app.web.api.replies import Analysis, RoomState, problems, room_reply
from app.web.api.requests import ComputerSeat, Opening
from app.web.api.rooms import SEATED
from app.web.commands import check_level
from app.web.site import site_of
from app.web.visitors import bearer_of

router = APIRouter(prefix="/api")


@router.post(
    "/rooms/{id}/computer", response_model=RoomState, responses=problems(401, 404, 409), openapi_extra=SEATED
)
async def seat_the_computer(request: Request, id: str, body: ComputerSeat | None = None) -> Response:
    """For a player or the host of a waiting room."""
    site, wish = site_of(request), body or ComputerSeat()
    await check_level(site, (await site.hall.room(id)).game, wish.level)
    room = await site.hall.change(
        id, lambda room, now: computer.seat_computer(room, now, bearer_of(request), wish.level, wish.seat)
    )
    return room_reply(room, site.hall.now())


@router.post("/analysis", responses=problems(429))
async def analyse_a_position(request: Request, body: Opening | None = None) -> Analysis:
    """The best move after `moves`, at full strength, and how the player to move stands."""
    body = body or Opening()
    history = History.of(game_of(body.game, body.size, body.rules, body.sideways), body.moves or ())
    best, chances, value = await site_of(request).workers.analyse(history)
    if value:
        return {"best": best, "exact": True, "value": {"outcome": value.outcome, "plies": value.plies}}
    return {"best": best, "exact": False, "value": {"chance": round(chances[history.position.turn], 3)}}
