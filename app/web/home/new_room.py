"""Making a room from the home page's form."""

import random
from typing import Annotated

from fastapi import APIRouter, Form, Request, Response

from app.refusals import Malformed
from app.rooms import seats
from app.rooms.room import Room
from app.rooms.tokens import new_room_id
from app.rules.family import game_of
from app.rules.history import History
from app.web.home.form import NewRoom
from app.web.home.page import home_page
from app.web.http import visitors
from app.web.http.rendering import go_to
from app.web.http.site import site_of
from app.web.room.computer import against_computer

router = APIRouter(include_in_schema=False)


@router.post("/rooms")
async def make_a_room(request: Request, form: Annotated[NewRoom, Form()]) -> Response:
    try:
        room = await _room_for(request, form)
    except Malformed as refusal:
        return await home_page(request, form, refusal)
    await site_of(request).hall.open(room)
    response = go_to(request, f"/r/{room.id}")
    visitors.remember_name(request, response, form.name)
    return response


async def _room_for(request: Request, form: NewRoom) -> Room:
    hall, holder = site_of(request).hall, visitors.known_visitor(request)
    # The form sends Pylos's options even while it hides them.
    pylos = form.game == "pylos"
    game = game_of(form.game, form.size, form.rules, form.sideways) if pylos else game_of(form.game)
    own_seat = (
        0 if form.host or form.both else {"light": 0, "dark": 1}.get(form.side, random.randrange(game.seats))
    )
    clock = form.clock_for(own_seat) if pylos else None
    room = seats.new_room(new_room_id(), History.of(game), hall.now(), form.visibility, clock, holder)
    for seat in range(game.seats) if form.both else [] if form.host else [own_seat]:
        room = seats.sit(room, hall.now(), holder, form.name, seat)
    if form.computer:
        room = await against_computer(site_of(request), room, holder, form.level)
    return room
