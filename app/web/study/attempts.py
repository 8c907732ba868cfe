"""Stores and reads the visitor's puzzle progress."""

from fastapi import Request

from app.people.person import Person
from app.store import puzzles
from app.study.progress import PuzzleProgress, Streak
from app.web.http.site import site_of
from app.web.http.visitors import person_of


async def note_attempt(request: Request, person: Person, puzzle_id: str, solved: bool) -> None:
    await site_of(request).people.record_attempt(person.id, puzzle_id, solved)


async def progress_of(request: Request) -> PuzzleProgress:
    person = person_of(request)
    return await site_of(request).read(puzzles.progress, person.id) if person else PuzzleProgress()


async def streak_of(request: Request) -> Streak:
    person = person_of(request)
    return await site_of(request).read(puzzles.streak, person.id) if person else Streak()
