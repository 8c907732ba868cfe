"""The lobby, and making a room from it."""

import random
from typing import Annotated, Literal

from fastapi import APIRouter, Form, Request, Response
from pydantic import BaseModel

from app.rooms import seats
from app.rooms.tokens import new_room_id
from app.rules.family import SIZES, game_of
from app.rules.game import Game
from app.rules.history import History
from app.web import visitors
from app.web.drawing.scene import THUMBNAIL, scene_of
from app.web.pages.answers import go_to
from app.web.rendering import page
from app.web.site import site_of
from app.web.views import setups
from app.web.views.cards import card_of

router = APIRouter(include_in_schema=False)

_SHOWPIECE = "1a4 1b4 1b3 1a3 1c4 1c3 1b2 1a2 1c2 1d4 1d3 2a3 2b3 1d2 2b2 2a2 2c3 1a1 1b1 3a2 1d1 2c2"
SHOWPIECE = scene_of(History.of(game_of(), _SHOWPIECE.split()), THUMBNAIL)


class NewRoom(BaseModel):
    name: str = ""
    side: Literal["random", "light", "dark"] = "random"
    both: bool = False
    game: str = "pylos"
    size: int | None = None
    rules: str | None = None
    sideways: bool = False

    def chosen_game(self) -> Game:
        # The form sends Pylos's options even while it hides them.
        return game_of(self.game, *((self.size, self.rules, self.sideways) if self.game == "pylos" else ()))


@router.api_route("/", methods=["GET", "HEAD"])
async def home(request: Request) -> Response:
    lobby, holder = site_of(request).lobby, visitors.visitor_of(request)
    own = [card_of(room, holder) for room in await lobby.own(holder)]
    live = [card_of(room) for room in await lobby.live() if not room.seats_of(holder)]
    stages = {SHOWPIECE.stage, *(card.scene.stage for card in own + live)}
    return page(
        request,
        "home/page.html",
        own=own,
        live=live,
        showpiece=SHOWPIECE,
        stages=stages,
        setups=setups,
        sizes=SIZES,
    )


@router.post("/rooms")
async def make_a_room(request: Request, form: Annotated[NewRoom, Form()]) -> Response:
    hall, holder, game = site_of(request).hall, visitors.known_visitor(request), form.chosen_game()
    room = seats.new_room(new_room_id(), History.of(game), hall.now())
    chosen = {"light": 0, "dark": 1}.get(form.side, random.randrange(game.seats))
    for seat in range(game.seats) if form.both else [chosen]:
        room = seats.sit(room, hall.now(), holder, form.name, seat)
    await hall.open(room)
    response = go_to(request, f"/r/{room.id}")
    visitors.remember_name(request, response, form.name)
    return response
