"""The two routes that play a move: as JSON, and as the cells that were tapped on a page."""

from collections.abc import Callable, Coroutine
from typing import Annotated, Any
from urllib.parse import parse_qsl

from fastapi import APIRouter, Form, Request, Response
from fastapi.routing import APIRoute
from pydantic import FiniteFloat, ValidationError

from app.rooms import computer, moves
from app.rooms.room import Room
from app.rooms.seats import held_seats
from app.web.board.taps import TAPS_HEADER, Taps
from app.web.http.bodies import SEATED, problems
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.problems import malformed_body
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.replies import RoomState, room_reply
from app.web.room.requests import NewMove
from app.web.room.responses import outcome_of, respond
from app.web.room.views.audience import position_key
from pylos.refusals import Refusal
from pylos.rules.taps import PartialTurn


class MoveRoute(APIRoute):
    """Parses the body and calls the function itself. FastAPI's own way adds an eighth to a page's move."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        is_json = self.path.startswith("/api/")

        async def handle(request: Request) -> Response:
            body = await request.body()
            try:
                fields = None if is_json else dict(parse_qsl(body.decode(errors="replace"), True))
                move = NewMove.model_validate_json(body) if is_json else Turn.model_validate(fields)
            except ValidationError as invalid:
                raise malformed_body(invalid) from None
            response: Response = await self.endpoint(request, request.path_params["id"], move)
            return response

        return handle


router = APIRouter(route_class=MoveRoute)


class Turn(Taps):
    ply: int
    undos: int
    clock: FiniteFloat | None = None
    """The site's time as the page showed it at the last tap. It is behind by one round trip."""
    coach: bool = False


@router.post(
    "/api/rooms/{id}/moves",
    response_model=RoomState,
    responses=problems(401, 403, 404, 409),
    openapi_extra=SEATED,
)
@Access.LINK
@Limits(is_a_move=True)
async def play_a_move(request: Request, id: str, body: NewMove) -> Response:
    """Sending the same move again with the same ply changes nothing, so a retry is always safe."""
    site, holder = site_of(request), visitor_of(request)
    room = await site.rooms.change(
        id, lambda room, now: moves.play(room, now, holder, body.move, body.ply, body.undos)
    )
    return room_reply(request, room)


@router.post("/r/{id}/move", include_in_schema=False)
@Access.LINK
@Limits(is_a_move=True)
async def take_a_turn(request: Request, id: str, form: Annotated[Turn, Form()]) -> Response:
    holder = visitor_of(request)
    half_made: PartialTurn | None = None

    def command(room: Room, now: float) -> Room:
        nonlocal half_made
        half_made, seats, history = None, held_seats(room, holder), room.history
        # An earlier position is read too, since the page may be sending a stored move again.
        position = history.positions[form.ply if 0 <= form.ply < room.ply else -1]
        try:
            half_made = form.turn_so_far(room.game, position)
            half_made = form.apply_to(half_made)
        except Refusal:
            moves.check_turn(room, seats, form.ply, form.undos)
            raise
        if not half_made.move:
            moves.check_turn(room, seats, form.ply, form.undos)
            return room
        if form.coach and form.ply == room.ply and computer.threats_for_the_coach(room, seats):
            room = computer.aid(room, now)
        lag = 0 if form.clock is None else now - form.clock
        return moves.play(room, now, holder, half_made.move, form.ply, form.undos, lag)

    room, refusal = await outcome_of(request, id, site_of(request).rooms.change(id, command))
    if not half_made or half_made.move or (room.ply, room.undos) != (form.ply, form.undos):
        return respond(request, room, refusal)
    taps = " ".join(half_made.taps)
    response = respond(request, room, refusal, taps=taps or None, at=position_key(room) if taps else None)
    response.headers[TAPS_HEADER] = taps
    return response
