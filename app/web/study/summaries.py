"""The visitor's puzzle progress, and its summaries for the home page and the profile."""

from functools import lru_cache
from typing import NamedTuple

from fastapi import Request
from markupsafe import Markup

from app.store import puzzles
from app.study.collection import daily
from app.study.progress import PuzzleProgress, streak_on
from app.study.puzzles import GAME, Puzzle
from app.study.themes import Theme
from app.text import Text
from app.web.board.camera import SHOWCASE
from app.web.board.colours import colour_name
from app.web.board.view import BoardView
from app.web.http.site import site_of
from app.web.http.time_zones import today_for
from app.web.http.visitors import person_of
from app.web.study.views.puzzle import THEMES


class DailyCard(NamedTuple):
    picture: Markup
    solver: Text
    streak: int = 0
    is_solved: bool = False


class PuzzleStats(NamedTuple):
    solved: int
    unaided: int
    level: int
    streak: int
    themes: list[tuple[Theme, Text, int, int]]
    """For each theme tried: the theme, its name, the puzzles solved unaided, and the puzzles tried."""


async def daily_card(request: Request) -> DailyCard:
    solved, day = await _days_solved(request), today_for(request)
    return _card_of(daily(day))._replace(streak=streak_on(day, solved), is_solved=day in solved)


async def puzzle_stats(request: Request) -> PuzzleStats:
    progress = await progress_of(request)
    tried = progress.tried
    by_theme = {
        theme: [attempt.unaided for puzzle, attempt in tried if theme in puzzle.themes] for theme in THEMES
    }
    return PuzzleStats(
        sum(attempt.solved for _, attempt in tried),
        sum(attempt.unaided for _, attempt in tried),
        progress.level,
        await streak_of(request),
        [(theme, THEMES[theme].name, sum(own), len(own)) for theme, own in by_theme.items() if own],
    )


@lru_cache(maxsize=3)
def _card_of(puzzle: Puzzle) -> DailyCard:
    history = puzzle.history
    picture = BoardView(history, SHOWCASE, last_turn=False).picture()
    return DailyCard(picture, colour_name(GAME, history.position.turn))


async def progress_of(request: Request) -> PuzzleProgress:
    person = person_of(request)
    return await site_of(request).read(puzzles.progress, person.id) if person else PuzzleProgress()


async def streak_of(request: Request) -> int:
    return streak_on(today_for(request), await _days_solved(request))


async def _days_solved(request: Request) -> set[str]:
    person = person_of(request)
    return await site_of(request).read(puzzles.days_solved, person.id) if person else set()
