"""The one next thing to do for somebody who plays alone."""

from typing import Literal

from app.people.person import Person
from app.people.progress import STEPS, Progress
from app.study.course import IDEAS, LAST, next_chapter

Kind = Literal["opponent", "chapter", "mistakes", "daily"]
GAMES_WORTH_KEEPING = 3


def next_step(progress: Progress, is_daily_due: bool = False, has_a_streak: bool = False) -> Kind:
    """The daily puzzle is due if it is unsolved and they have not played the computer today."""
    if is_daily_due and has_a_streak:
        return "daily"
    if progress.is_studying and next_chapter(progress) not in (None, LAST):
        return "chapter"
    if progress.to_retry:
        return "mistakes"
    return "daily" if is_daily_due and progress.opponent == STEPS[-1] else "opponent"


def has_something_to_lose(person: Person) -> bool:
    has_a_tick = any(not chapter.first_open_task(person.progress) for chapter in IDEAS)
    return has_a_tick or max(person.progress.trail) > 0 or sum(person.tally) >= GAMES_WORTH_KEEPING
