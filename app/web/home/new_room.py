"""Making a room from the home page's form."""

import random
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from app.refusals import Malformed
from app.rooms import seats
from app.rooms.clock import Clock, new_clock
from app.rooms.room import Visibility
from app.rooms.tokens import new_room_id
from app.rules.family import game_of
from app.rules.history import History
from app.text import Text, quoted
from app.web.http import visitors
from app.web.http.rendering import go_to
from app.web.http.site import site_of
from app.web.room.computer import against_computer

router = APIRouter(include_in_schema=False)

CLOCKS = {"3+2": (3, 2), "5+3": (5, 3), "10+5": (10, 5)}


class NewRoom(BaseModel):
    name: str = ""
    side: Literal["random", "light", "dark"] = "random"
    both: bool = False
    computer: bool = False
    level: int = 2
    host: bool = False
    open: bool = False
    unlisted: bool = False
    game: str = "pylos"
    size: int | None = None
    rules: str | None = None
    sideways: bool = False
    clock: str = "none"
    minutes: str = ""
    increment: str = ""
    their_minutes: str = ""

    @property
    def visibility(self) -> Visibility:
        return "unlisted" if self.unlisted else "open" if self.open else "listed"

    def clock_for(self, own_seat: int) -> Clock | None:
        if self.clock in CLOCKS:
            minutes, increment = CLOCKS[self.clock]
            return new_clock((minutes * 60, minutes * 60), increment)
        if self.clock != "custom":
            return None
        own, theirs = 60 * _number(self.minutes), 60 * _number(self.their_minutes or self.minutes)
        return new_clock((theirs, own) if own_seat else (own, theirs), _number(self.increment or "0"))


def _number(text: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise Malformed(
            "bad_clock", Text("The clock needs a number, not %(text)s.", text=quoted(text))
        ) from None


@router.post("/rooms")
async def make_a_room(request: Request, form: Annotated[NewRoom, Form()]) -> Response:
    hall, holder = site_of(request).hall, visitors.known_visitor(request)
    # The form sends Pylos's options even while it hides them.
    pylos = form.game == "pylos"
    game = game_of(form.game, form.size, form.rules, form.sideways) if pylos else game_of(form.game)
    own_seat = (
        0 if form.host or form.both else {"light": 0, "dark": 1}.get(form.side, random.randrange(game.seats))
    )
    clock = form.clock_for(own_seat) if pylos else None
    room = seats.new_room(
        new_room_id(), History.of(game), hall.now(), form.visibility, clock, holder if form.host else None
    )
    for seat in range(game.seats) if form.both else [] if form.host else [own_seat]:
        room = seats.sit(room, hall.now(), holder, form.name, seat)
    if form.computer:
        room = await against_computer(site_of(request), room, holder, form.level)
    await hall.open(room)
    response = go_to(request, f"/r/{room.id}")
    visitors.remember_name(request, response, form.name)
    return response
