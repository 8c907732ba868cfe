"""The form for a game on one device, which asks for each side's name."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.web.board.colours import NAMES
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.forms import read_form
from app.web.http.guards.access import Access
from app.web.http.rendering import page, redirect_to
from app.web.room.form import CLOCKS, NewRoom
from app.web.room.views import setups
from pylos.refusals import Refusal
from pylos.rules.family import GAMES, SIZES, game_of

router = APIRouter(include_in_schema=False)


@router.post("/one-device")
@Access.ANYBODY
async def go_to_the_form(request: Request) -> Response:
    """The home page's options go along in the address. The name is saved instead, to keep it out of logs."""
    form = await read_form(request, NewRoom)
    await visitors.ensure_person(request)
    return redirect_to(request, f"/one-device?{form.options}".removesuffix("?"))


@router.get("/one-device")
@Access.ANYBODY
async def show_the_form(request: Request, form: Annotated[NewRoom, Query()]) -> Response:
    return one_device_page(request, form.model_copy(update={"name_0": visitors.name_of(request)}))


def one_device_page(request: Request, form: NewRoom, fault: Refusal | None = None) -> Response:
    return page(
        request,
        "home/one_device.html",
        status=422 if fault else 200,
        form=form.model_copy(update={"side": "random", "rated": False, "open": False, "listed": False}),
        fault=fault,
        colours=[game_of(game).colours for game in GAMES],
        colour_names=NAMES,
        setups=setups,
        sizes=SIZES,
        clocks=CLOCKS,
        definitions=definitions([]),
    )
