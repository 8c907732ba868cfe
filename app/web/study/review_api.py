"""A game's review as JSON."""

from fastapi import APIRouter, Request, Response
from fastapi.responses import JSONResponse
from typing_extensions import TypedDict

from app.web.http.bodies import problems
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.rendering import translate
from app.web.http.site import site_of
from app.web.http.visitors import visitor_of
from app.web.study.views.mistakes import opponent_at, price_for, reason_for
from pylos.judging.mistakes import Mistake
from pylos.judging.reasons import spheres_saved
from pylos.rules.history import History
from pylos.text import Text, joined

router = APIRouter(prefix="/api")

WAIT = 1.0


class ReasonState(TypedDict):
    kind: str
    text: str


class MistakeState(TypedDict):
    ply: int
    seat: int
    move: str
    better: str
    line: tuple[str, ...]
    reason: ReasonState | None


class ReviewState(TypedDict):
    exact: bool
    lead: int | None
    moments: list[int]
    saved: list[int]
    mistakes: list[MistakeState]


class Progress(TypedDict):
    progress: float


@router.get(
    "/rooms/{id}/review",
    response_model=ReviewState,
    responses=problems(404, 409) | {202: {"model": Progress, "description": "It is being worked out."}},
)
@Access.LINK
async def review_a_game(request: Request, id: str) -> Response:
    """Reviews a finished game. Ask again for as long as the answer is 202."""
    site = site_of(request)
    room = await site.rooms.get(id)
    reviewing, game = await site.analyst.review(room, WAIT), room.history
    if not (review := reviewing.found):
        return JSONResponse(Progress(progress=round(reviewing.progress, 2)), 202, {"retry-after": "1"})
    mistakes = [_state(game, each, language_of(request)) for each in review.mistakes]
    lead = review.lead.ply if review.lead else None
    return JSONResponse(
        ReviewState(
            exact=review.is_exact,
            lead=lead,
            moments=review.moments(room.seats_of(visitor_of(request))),
            saved=spheres_saved(game),
            mistakes=mistakes,
        )
    )


def _state(game: History, mistake: Mistake, language: str) -> MistakeState:
    move, opponent = game.moves[mistake.ply], opponent_at(game, mistake.ply)
    kind, words, variation = reason_for(game, mistake, opponent)
    for price in price_for(game, mistake, mistake.compared.better, opponent):
        words = joined(words, Text("Better was %(move)s.", move=mistake.compared.better), price)
    return {
        "ply": mistake.ply,
        "seat": game.mover(mistake.ply),
        "move": move,
        "better": mistake.compared.better,
        "line": variation if variation[0] == move else mistake.compared.variation,
        "reason": {"kind": kind, "text": translate(language, words)} if kind else None,
    }
