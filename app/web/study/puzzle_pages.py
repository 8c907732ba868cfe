"""The puzzle pages: the next puzzle, the daily puzzle, and a puzzle by its id."""

import random
import time
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import Field, field_validator

from app.study.collection import daily, puzzle_of
from app.study.progress import day_of_daily
from app.study.puzzles import Puzzle
from app.study.themes import Theme
from app.web.board.picture_files import picture_file, preview_url
from app.web.http import visitors
from app.web.http.forms import read_form
from app.web.http.guards.access import Access
from app.web.http.languages import Language, language_of, links_language
from app.web.http.problems import from_htmx
from app.web.http.rendering import redirect_to
from app.web.http.site import site_of
from app.web.http.time_zones import today_for, zone_of
from app.web.study.analysis_shared import moves_in
from app.web.study.course_pages import note_solved
from app.web.study.exercise_shared import ExerciseForm, render_exercise
from app.web.study.summaries import progress_of, streak_of
from app.web.study.views.exercise import ANSWER, HINT, Exercise
from app.web.study.views.previews import puzzle_preview
from app.web.study.views.puzzle import THEMES, feedback_on
from app.web.study.views.puzzle_sets import PuzzleSet

router = APIRouter(prefix="/puzzles", include_in_schema=False)


class PuzzleForm(ExerciseForm):
    theme: Theme | None = None
    """The theme that the visitor chose, from which the next puzzle is picked."""
    set: str = Field("", max_length=256, pattern="^[a-z0-9 -]*$")
    """The chapter or the worksheet in which the puzzle is played."""

    def set_with(self, puzzle: Puzzle) -> PuzzleSet | None:
        return found if puzzle.id in (found := PuzzleSet.of(self.set)).puzzles else None

    def most_help(self, puzzle: Puzzle) -> int:
        """A worksheet keeps its answers for the teacher."""
        return HINT if (found := self.set_with(puzzle)) and not found.chapter else ANSWER

    @field_validator("theme", mode="before")
    @classmethod
    def _any_theme(cls, theme: object) -> object:
        return theme or None


@router.get("")
@Access.ANYBODY
async def next_puzzle(request: Request, form: Annotated[PuzzleForm, Query()]) -> Response:
    puzzle = (await progress_of(request)).next_puzzle(
        form.theme, random.Random(), request.query_params.get("after")
    )
    return await _respond(request, puzzle, PuzzleForm(theme=form.theme))


@router.get("/daily")
@Access.ANYBODY
async def daily_puzzle(request: Request) -> Response:
    return redirect_to(request, f"/puzzles/{daily(today_for(request)).id}")


@router.get("/{puzzle_id}")
@Access.ANYBODY
async def puzzle_page(request: Request, puzzle_id: str, form: Annotated[PuzzleForm, Query()]) -> Response:
    return await _respond(request, puzzle_of(puzzle_id), form)


@router.get("/{puzzle_id}/picture.png")
@Access.ANYBODY
async def picture(request: Request, puzzle_id: str, language: Language) -> Response:
    preview = puzzle_preview(puzzle_of(puzzle_id), language, site_of(request).settings.site_name)
    return await picture_file(request, f"pylos-puzzle-{puzzle_id}", preview)


@router.post("/{puzzle_id}")
@Access.ANYBODY
async def try_or_ask_for_help(request: Request, puzzle_id: str) -> Response:
    """Handles a tap, a try or a request for help. Sending the same request twice changes nothing more."""
    puzzle, form = puzzle_of(puzzle_id), await read_form(request, PuzzleForm)
    before = feedback_on(puzzle, moves_in(form.moves), 0)
    if before.state == "solved":
        return await _respond(request, puzzle, form)
    turn = form.turn_in(before.history)
    record_attempt = partial(site_of(request).people.record_attempt, zone=zone_of(request))
    done = before.history.moves[puzzle.history.ply :]
    if turn.move:
        form = PuzzleForm(moves=" ".join((*done, turn.move)), theme=form.theme, set=form.set)
        state = puzzle.judge((*done, turn.move)).state
        if state != "right":
            await record_attempt((await visitors.ensure_person(request)).id, puzzle.id, state == "solved")
        if state == "solved" and (found := form.set_with(puzzle)) and found.chapter:
            await note_solved(request, found.chapter, found.number_of(puzzle.id))
    elif "ask" in await request.form():
        form = PuzzleForm(
            moves=" ".join(done[:-1]), help=min(form.help + 1, ANSWER), theme=form.theme, set=form.set
        )
        await record_attempt((await visitors.ensure_person(request)).id, puzzle.id, solved=False)
    else:
        form.taps = " ".join(turn.taps)
    return await _respond(request, puzzle, form)


def _preview_url(request: Request, puzzle: Puzzle) -> str:
    preview = puzzle_preview(puzzle, links_language(request), site_of(request).settings.site_name)
    return preview_url(request, f"/puzzles/{puzzle.id}", preview)


async def _respond(request: Request, puzzle: Puzzle, form: PuzzleForm) -> Response:
    moves, is_daily = moves_in(form.moves), day_of_daily(puzzle.id, time.time(), zone_of(request))
    feedback = feedback_on(puzzle, moves, min(form.help, form.most_help(puzzle)))
    fields: dict[str, object] = {"moves": " ".join(moves), "help": form.help, "theme": form.theme}
    fields["set"] = form.set
    return render_exercise(
        request,
        Exercise(f"/puzzles/{puzzle.id}", fields, feedback, form.ply, form.taps, language_of(request)),
        "puzzle",
        puzzle=puzzle,
        preview=None if from_htmx(request) else _preview_url(request, puzzle),
        theme=form.theme,
        puzzle_set=form.set_with(puzzle),
        most_help=form.most_help(puzzle),
        themes=THEMES,
        progress=await progress_of(request),
        streak=await streak_of(request) if is_daily else None,
    )
