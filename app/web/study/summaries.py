"""The visitor's puzzle progress, and its summaries for the home page and the profile."""

from functools import lru_cache
from typing import NamedTuple

from fastapi import Request
from markupsafe import Markup

from app.dates import today
from app.store import puzzles
from app.study.collection import daily
from app.study.progress import PuzzleProgress, Streak
from app.study.puzzles import GAME, Puzzle
from app.study.themes import Theme
from app.text import Text
from app.web.board.camera import SHOWCASE
from app.web.board.colours import colour_name
from app.web.board.view import BoardView
from app.web.http.site import site_of
from app.web.http.visitors import person_of
from app.web.study.views.puzzle import THEMES


class DailyCard(NamedTuple):
    id: str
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
    streak, day = await streak_of(request), today()
    return _card_of(daily(day))._replace(streak=streak.on(day), is_solved=streak.last == day)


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
        (await streak_of(request)).on(today()),
        [(theme, THEMES[theme].name, sum(own), len(own)) for theme, own in by_theme.items() if own],
    )


@lru_cache(maxsize=1)
def _card_of(puzzle: Puzzle) -> DailyCard:
    history = puzzle.history
    picture = BoardView(history, SHOWCASE, last_turn=False).picture()
    return DailyCard(puzzle.id, picture, colour_name(GAME, history.position.turn))


async def progress_of(request: Request) -> PuzzleProgress:
    person = person_of(request)
    return await site_of(request).read(puzzles.progress, person.id) if person else PuzzleProgress()


async def streak_of(request: Request) -> Streak:
    person = person_of(request)
    return await site_of(request).read(puzzles.streak, person.id) if person else Streak()
