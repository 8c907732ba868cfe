"""The course: its contents, and the page on which a chapter shows its idea. Its tasks are puzzles."""

from functools import partial
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response

from app.people.progress import Progress
from app.refusals import NotFound
from app.rooms.tokens import is_room_id
from app.study import course
from app.study.collection import puzzle_of
from app.study.course import Chapter, Example
from app.study.puzzles import GAME
from app.web.http import visitors
from app.web.http.guards.access import Access
from app.web.http.languages import language_of
from app.web.http.rendering import page, redirect_to
from app.web.http.site import site_of
from app.web.study.exercise_shared import render_exercise
from app.web.study.views.exercise import Exercise, Feedback
from app.web.study.views.puzzle import printed
from app.web.study.views.puzzle_sets import PuzzleSet
from pylos.rules.history import History
from pylos.text import Text

router = APIRouter(include_in_schema=False)


def own_progress(request: Request) -> Progress:
    person = visitors.caller_of(request).person
    return person.progress if person else Progress()


async def note_solved(request: Request, chapter: Chapter, number: int) -> None:
    person = await visitors.ensure_person(request)
    await site_of(request).people.change_progress(person.id, partial(course.after_solving, chapter, number))


@router.get("/strategy")
@router.get("/learn/course")
@Access.ANYBODY
async def contents(request: Request, room: str = "") -> Response:
    progress = own_progress(request)
    return page(
        request,
        "study/course.html",
        from_room=room if is_room_id(room) else None,
        chapters=course.CHAPTERS.values(),
        current=course.next_chapter(progress),
        progress=progress,
    )


@router.get("/learn/{name}")
@Access.ANYBODY
async def chapter_page(
    request: Request, name: str, ply: Annotated[int | None, Query(ge=0)] = None
) -> Response:
    if not (chapter := course.CHAPTERS.get(name)):
        raise NotFound("no_such_page", Text("There is no page at this address."))
    progress = own_progress(request)
    number = chapter.first_open_task(progress) or 1
    if chapter is course.RULES:
        return redirect_to(request, f"/learn?step={number}")
    if chapter is course.LAST:
        is_done = not chapter.first_open_task(progress)
        return page(request, "study/last_chapter.html", chapter=chapter, is_done=is_done)
    if isinstance(example := chapter.example, Example):
        start, variation = History.of(GAME, example.opening.split()), tuple(example.variation.split())
        why: tuple[Text, ...] = ()
    else:
        shown = printed(puzzle_of(example), language_of(request))
        start, variation, why = shown.puzzle.history, shown.variation, shown.why
    feedback = Feedback("shown", start, chapter.title, (chapter.advice,), variation, (variation[0], None))
    exercise = Exercise(f"/learn/{name}", {}, feedback, ply, "", language_of(request))
    return render_exercise(
        request, exercise, "chapter", chapter=chapter, why=why, onward=PuzzleSet.of(name).url(number)
    )
