"""Stores and reads the visitor's puzzle progress."""

from fastapi import Request

from app.dates import today
from app.people.person import Person
from app.store import puzzles
from app.study.collection import daily
from app.study.progress import PuzzleProgress, Streak
from app.web.http.site import site_of
from app.web.http.visitors import person_of


async def note_attempt(request: Request, person: Person, puzzle_id: str, solved: bool) -> None:
    day = today()
    daily_of = day if daily(day).id == puzzle_id else None
    await site_of(request).rooms.store.write(puzzles.note, person.id, puzzle_id, solved, daily_of)


async def progress_of(request: Request) -> PuzzleProgress:
    person = person_of(request)
    return await site_of(request).read(puzzles.progress, person.id) if person else PuzzleProgress()


async def streak_of(request: Request) -> Streak:
    person = person_of(request)
    return await site_of(request).read(puzzles.streak, person.id) if person else Streak()
