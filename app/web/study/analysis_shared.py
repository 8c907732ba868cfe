"""The request handling that the analysis board and the review page share."""

import re
from functools import partial
from itertools import islice
from typing import Literal

from fastapi import Request, Response
from fastapi.responses import HTMLResponse
from pydantic import Field

from app.fairness import run_in_thread
from app.study.move_tree import MAX_BRANCHES, Moves, MoveTree
from app.web.board.taps import TAPS_HEADER, Taps
from app.web.http.guards import rates
from app.web.http.languages import language_of
from app.web.http.problems import from_htmx
from app.web.http.rendering import NO_STORE, render
from app.web.http.site import site_of
from app.web.room.hints import check_may_be_helped
from app.web.study.views.analysis import PLIES_SHOWN, AnalysisUrls, AnalysisView
from pylos.computer.evaluations import Evaluation
from pylos.refusals import Malformed
from pylos.rules.history import History
from pylos.rules.taps import PartialTurn
from pylos.text import Text

# This is shorter than the page's own timeout. The page asks again for a result that was not ready.
ANALYSIS_TIMEOUT = 3.0


class AnalysisQuery(Taps):
    """The query of an analysis board's URL, with the fields that a tap or a script adds."""

    moves: str = ""
    branches: str = Field("", max_length=8000)
    ply: int | None = Field(None, ge=0)
    part: Literal["values", "review"] | None = None


def moves_in(text: str) -> list[str]:
    """Splits a list of moves, whose spaces a chat app or a person may have turned into `+` or commas."""
    return text.replace("+", " ").replace(",", " ").split()


async def replayed(start: History, text: str) -> History:
    moves = moves_in(text)
    return await run_in_thread(partial(start.continued, moves), len(moves))


def _branches(text: str, main: History) -> tuple[Moves, ...]:
    parts = re.split(r"(?:^| )([0-9]{1,4})(?= )", " ".join(moves_in(text)))
    if parts[0]:
        raise Malformed("bad_branch", Text("A branch begins with the number of moves before it."))
    forks = zip(map(int, parts[1::2]), parts[2::2], strict=True)
    lines = (
        main.until(fork).continued(moves.split(), fork + 1).moves
        for fork, moves in islice(forks, MAX_BRANCHES)
    )
    return tuple(dict.fromkeys(line for line in lines if main.moves[: len(line)] != line))


async def view_for(
    request: Request, urls: AnalysisUrls, query: AnalysisQuery, tree: MoveTree, main: History
) -> AnalysisView:
    """Builds the view. If the taps in `query` make a whole move, the view shows the position after it."""
    await check_may_be_helped(request)

    def made(tree: MoveTree) -> AnalysisView:
        tree = tree._replace(
            others=tuple(each for each in _branches(query.branches, main) if each != tree.moves)
        )
        view = AnalysisView(urls, tree, main, language_of(request))
        turn = query.apply_to(query.turn_so_far(view.game, view.shown.position))
        if not turn.move:
            return AnalysisView(urls, tree, main, language_of(request), turn) if turn.taps else view
        after, moved = view.shown.play(turn.move), tree.along((turn.move,))
        view = AnalysisView(urls, moved, after if moved.main == after.moves else main, language_of(request))
        view.has_moved = True
        return view

    view = await run_in_thread(partial(made, tree), len(tree.moves) + query.branches.count(" "))
    view.evaluation = await evaluate_position(
        request, view.shown, ANALYSIS_TIMEOUT if query.part == "values" else 0
    )
    return view


async def evaluate_position(request: Request, history: History, wait: float | None) -> Evaluation | None:
    """Returns an exact or cached evaluation, or else searches. With a `wait` of 0 it never searches."""
    analyst = site_of(request).analyst
    if evaluation := await analyst.look_up(history, PLIES_SHOWN) or analyst.estimated(history):
        return evaluation
    if wait == 0:
        return None
    return await analyst.estimate(history, wait, partial(rates.spend, request, rates.ANALYSES))


def render_update(
    request: Request, template: str, turn: PartialTurn | None, /, **context: object
) -> Response:
    headers = {TAPS_HEADER: " ".join(turn.taps)} if turn else {}
    return HTMLResponse(render(language_of(request), template, **context), headers=NO_STORE | headers)


def partial_response(
    request: Request, query: AnalysisQuery, view: AnalysisView, **context: object
) -> Response | None:
    """Returns the fragments for an htmx request, or `None` if the whole page is wanted."""
    if not from_htmx(request):
        return None
    template = "study/values.html" if query.part == "values" else "study/analysis_update.html"
    list_shown = request.headers.get("pylos-list")
    return render_update(request, template, view.board.turn, view=view, list_shown=list_shown, **context)
