"""Setting up a position sphere by sphere, for the analysis board."""

from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from fastapi.responses import HTMLResponse

from app.study.move_tree import MoveTree
from app.web.board.camera import SHOWCASE
from app.web.board.view import BoardView, definitions
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, page, redirect_to, render
from app.web.room.views.setups import title_of
from app.web.study.analysis_page import BoardQuery, urls_for
from pylos.refusals import Refusal
from pylos.rules.game import Game, Position
from pylos.rules.history import History
from pylos.rules.set_up import check_position, position_with, read_position

router = APIRouter(include_in_schema=False)


class SetUpQuery(BoardQuery):
    turn: str | None = None
    """The form sends this, and a field for each cell."""


def _on_the_form(request: Request, game: Game) -> Position:
    fields = request.query_params
    light, dark = (
        sum(1 << cell for cell, name in enumerate(game.pyramid.names) if fields.get(name) == colour)
        for colour in game.colours
    )
    return position_with(game, (light, dark), int(fields["turn"] == game.colours[1]))


@router.get("/analysis/set-up")
@Access.ANYBODY
async def set_up(request: Request, query: Annotated[SetUpQuery, Query()]) -> Response:
    """A script asks for a picture after each tap. Sending the form leads to the board, or names the fault."""
    game, fault = query.chosen_game, None
    start = read_position(game, query.position) if query.turn is None else _on_the_form(request, game)
    try:
        check_position(game, start)
    except Refusal as refusal:
        fault = refusal.text
    history = History.of(game, start=start)
    board = BoardView(history, SHOWCASE, language_of(request))
    if from_htmx(request):
        return HTMLResponse(
            render(language_of(request), "study/set_up_preview.html", board=board, fault=fault),
            headers=NO_STORE,
        )
    if query.turn and not fault:
        return redirect_to(request, urls_for(game, history.set_up).url(MoveTree((), (), 0)))
    return page(
        request,
        "study/set_up.html",
        status=422 if query.turn else 200,
        board=board,
        fault=fault,
        title=title_of(game.setup),
        options=urls_for(game).fields(MoveTree((), (), 0)),
        definitions=definitions([board.projection]),
    )
