"""A move from a page. It comes as the cells that were tapped, which are read against its position."""

from fastapi import APIRouter, Request, Response
from pydantic import FiniteFloat

from app.refusals import Refusal
from app.rooms import moves
from app.rooms.room import Room
from app.rooms.seats import held_seats
from app.rules.taps import PartialTurn
from app.web.board.taps import TAPS_HEADER, Taps
from app.web.http.forms import read_form
from app.web.http.guards.limits import Limits
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.room.responses import outcome_of, respond
from app.web.room.views.audience import position_key

router = APIRouter(include_in_schema=False)


class Turn(Taps):
    ply: int
    undos: int
    clock: FiniteFloat | None = None
    """The site's time as the page showed it at the last tap. It trails the truth by the trip both ways."""


@router.post("/r/{room_id}/move")
@Limits(is_a_move=True)
async def take_a_turn(request: Request, room_id: str) -> Response:
    form, holder = await read_form(request, Turn), visitor_of(request)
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
        lag = 0 if form.clock is None else now - form.clock
        return moves.play(room, now, holder, half_made.move, form.ply, form.undos, lag)

    room, refusal = await outcome_of(request, room_id, site_of(request).rooms.change(room_id, command))
    if not half_made or half_made.move or (room.ply, room.undos) != (form.ply, form.undos):
        return respond(request, room, refusal)
    taps = " ".join(half_made.taps)
    response = respond(request, room, refusal, taps=taps or None, at=position_key(room) if taps else None)
    response.headers[TAPS_HEADER] = taps
    return response
