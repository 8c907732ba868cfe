"""A worksheet of puzzles, to play on a screen or to print with the answers on a separate page."""

import random
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.study.collection import matching, puzzle_of
from app.study.puzzles import DIFFICULTIES, Puzzle
from app.study.themes import Theme
from app.web.board.view import definitions
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.rendering import page, redirect_to
from app.web.study.analysis_shared import moves_in
from app.web.study.summaries import progress_of
from app.web.study.views.puzzle import THEMES, printed
from app.web.study.views.puzzle_sets import PuzzleSet
from pylos.refusals import Malformed
from pylos.text import Text

router = APIRouter(include_in_schema=False)

PER_PAGE, MAX_PUZZLES = 6, 24


@router.get("/puzzles/sheet")
@Access.ANYBODY
async def worksheet(
    request: Request,
    ids: str = "",
    theme: str = "",
    difficulty: Annotated[int, Query(ge=DIFFICULTIES[0], le=DIFFICULTIES[-1])] = DIFFICULTIES[0],
    count: Annotated[int, Query(ge=1, le=MAX_PUZZLES)] = PER_PAGE,
) -> Response:
    """Shows the puzzles in `ids`. Without `ids`, it picks some and redirects to their permanent URL."""
    if theme and theme not in THEMES:
        raise Malformed("unknown_theme", Text("Choose a theme from: %(all)s.", all=", ".join(THEMES)))
    if not (chosen := moves_in(ids)):
        pool = matching(Theme(theme) if theme else None)
        nearest = sorted(random.sample(pool, len(pool)), key=lambda each: abs(each.difficulty - difficulty))
        drawn = "+".join(
            each.id
            for each in _without_repeats(
                sorted(nearest[:count], key=lambda each: each.difficulty), nearest[count:]
            )
        )
        return redirect_to(request, f"/puzzles/sheet?ids={drawn}&theme={theme}&difficulty={difficulty}")
    if len(chosen) > MAX_PUZZLES:
        raise Malformed("too_many_puzzles", Text("A worksheet holds at most %(n)s puzzles.", n=MAX_PUZZLES))
    sheet = [printed(puzzle_of(each), language_of(request)) for each in chosen]
    solved = (await progress_of(request)).solved.intersection(chosen)
    puzzles = PuzzleSet.of(" ".join(chosen))
    unsolved = next((each for each in puzzles.puzzles if each not in solved), chosen[0])
    return page(
        request,
        "study/worksheet.html",
        sheet=sheet,
        on_screen=puzzles.url(puzzles.number_of(unsolved)),
        solved=solved,
        themes=THEMES,
        theme=theme,
        difficulty=difficulty,
        others=sum(each.puzzle.difficulty != difficulty for each in sheet)
        if "difficulty" in request.query_params
        else 0,
        counts=range(PER_PAGE, MAX_PUZZLES + 1, PER_PAGE),
        definitions=definitions([sheet[0].board.projection]),
    )


def _without_repeats(puzzles: list[Puzzle], spare: list[Puzzle]) -> list[Puzzle]:
    """Replaces each puzzle that has the same solution as the one before it."""
    for at in range(1, len(puzzles)):
        if puzzles[at].first_move == (repeated := puzzles[at - 1].first_move):
            spare.append(puzzles[at])
            puzzles[at] = spare.pop(
                next((index for index, each in enumerate(spare) if each.first_move != repeated), -1)
            )
    return puzzles
