"""The analysis board's page, and the route that starts a game from its position."""

from contextlib import suppress
from functools import partial
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Form, Query, Request, Response
from pydantic import BaseModel

from app.fairness import run_in_thread
from app.rooms.spec import RoomSpec
from app.study.move_tree import MoveTree
from app.web.board.colours import NAMES
from app.web.board.picture_files import picture_file, preview_url
from app.web.board.view import definitions
from app.web.http import visitors
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.languages import Language, links_language
from app.web.http.problems import from_htmx
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.room.opponents import Step, opponent_for
from app.web.room.views import setups
from app.web.room.views.players import NamePlate
from app.web.study.analysis_shared import AnalysisQuery, moves_in, partial_response, replayed, view_for
from app.web.study.views.analysis import AnalysisUrls, AnalysisView
from app.web.study.views.previews import position_preview
from pylos.computer.levels import Opponent
from pylos.refusals import Malformed, Refusal
from pylos.rules.family import SIZES, game_of, with_gain
from pylos.rules.game import Game, Position
from pylos.rules.history import History, Replay
from pylos.rules.set_up import start_from, write_position
from pylos.text import Text

router = APIRouter(include_in_schema=False)


class BoardQuery(BaseModel):
    """The game on an analysis board, and the position that it starts from."""

    position: str = ""
    game: Literal["pylos"] = "pylos"
    size: int | None = None
    rules: str | None = None
    sideways: bool = False
    handicap: int = 0
    """The spheres that Light gets, or if negative, gives."""

    @property
    def chosen_game(self) -> Game:
        return with_gain(game_of(None, self.size, self.rules or None, self.sideways), 0, self.handicap)


class FreeBoardQuery(AnalysisQuery, BoardQuery):
    main: str = ""


def urls_for(game: Game, set_up: Position | None = None) -> AnalysisUrls:
    """Returns the analysis board's URLs for a game. Default options are left out of them."""
    position = set_up and write_position(game, set_up)
    _, size, rules, sideways, _ = game.setup
    setup = ("size", size != 4 and size), ("rules", rules != "classic" and rules), ("sideways", int(sideways))
    return AnalysisUrls("/analysis", (*setup, ("handicap", game.setup.gain_of(0)), ("position", position)))


def plain_plates(game: Game, own: int | None = None) -> list[NamePlate]:
    return [
        NamePlate(seat, side, NAMES[side], None, is_you=seat == own) for seat, side in enumerate(game.colours)
    ]


def _preview_url(request: Request, view: AnalysisView) -> str:
    preview = position_preview(view.shown, links_language(request), site_of(request).settings.site_name)
    fields = urls_for(view.game, view.main.set_up).fields(MoveTree(view.shown.moves, view.shown.moves, 0))
    return preview_url(request, "/analysis", preview, **fields)


async def board_page(
    request: Request, view: AnalysisView, opponent: Opponent | None = None, **context: Any
) -> Response:
    return page(
        request,
        "study/analysis.html",
        view=view,
        setups=setups,
        set_up=view.main.set_up and write_position(view.game, view.main.set_up),
        opponents=await site_of(request).workers.opponents_for(view.game.setup),
        opponent=opponent or opponent_for(visitors.person_of(request)),
        definitions=definitions([view.board.projection]),
        **context,
    )


def _legal_prefix(start: History, moves: list[str]) -> History:
    replay = Replay(start)
    with suppress(Refusal):
        for move in moves:
            replay.play(move)
    return replay.history()


@router.get("/analysis")
@Access.ANYBODY
async def analysis(request: Request, query: Annotated[FreeBoardQuery, Query()]) -> Response:
    start = History.of(query.chosen_game, start=start_from(query.chosen_game, query.position))
    fault: Refusal | None = None
    try:
        whole = await replayed(start, query.moves)
    except Refusal as refusal:
        if from_htmx(request):
            raise
        fault, whole = refusal, await run_in_thread(partial(_legal_prefix, start, moves_in(query.moves)))
    main = await replayed(start, query.main) if query.main else whole
    tree = MoveTree(whole.moves, main.moves, whole.ply if query.ply is None else min(query.ply, whole.ply))
    view = await view_for(request, urls_for(start.game, start.set_up), query, tree, main)
    if part := partial_response(request, query, view, room=None, review=None):
        return part
    if view.has_moved:
        return redirect_to(request, view.urls.url(view.tree))
    plates = plain_plates(view.game)
    return await board_page(
        request,
        view,
        room=None,
        review=None,
        plates=plates,
        sides=([1], [0]),
        seat=None,
        preview=_preview_url(request, view),
        sizes=SIZES,
        fault=fault and fault.text,
        status=422 if fault else 200,
    )


@router.get("/analysis/picture.png")
@Access.ANYBODY
async def picture(
    request: Request, query: Annotated[FreeBoardQuery, Query()], language: Language
) -> Response:
    start = History.of(query.chosen_game, start=start_from(query.chosen_game, query.position))
    shown = (await replayed(start, query.moves)).until(query.ply)
    return await picture_file(
        request, "pylos-position", position_preview(shown, language, site_of(request).settings.site_name)
    )


@router.post("/analysis/branch")
@Access.ANYBODY
@Limits(rates.ROOMS)
async def play_on(
    request: Request,
    moves: Annotated[str, Form()] = "",
    game: Annotated[str | None, Form()] = None,
    size: Annotated[int | None, Form()] = None,
    rules: Annotated[str | None, Form()] = None,
    sideways: Annotated[bool, Form()] = False,
    position: Annotated[str, Form()] = "",
    handicap: Annotated[int, Form()] = 0,
    seat: Annotated[int | None, Form()] = None,
    computer: Annotated[bool, Form()] = False,
    level: Annotated[Step, Form()] = "",
) -> Response:
    """Starts a game from a position."""
    chosen = with_gain(game_of(game, size, rules, sideways), 0, handicap)
    history = await replayed(History.of(chosen, start=start_from(chosen, position)), moves)
    if history.outcome:
        raise Malformed("game_over", Text("The game is over."))
    person, seats = await visitors.ensure_person(request), (history.position.turn if seat is None else seat,)
    spec = RoomSpec(history, seats, person.name, computer=opponent_for(person, level) if computer else None)
    return redirect_to(
        request, f"/r/{(await site_of(request).games.open(spec, visitors.viewer_of(request))).id}"
    )
