"""The visitor's puzzle progress, and its summaries for the home page and the profile."""

from functools import lru_cache, partial
from typing import NamedTuple

from fastapi import Request
from markupsafe import Markup

from app.fairness import run_in_thread
from app.store import games, puzzles
from app.store.games import GameFilter
from app.store.queries import Versions
from app.study.collection import daily
from app.study.progress import PuzzleProgress, streak_on
from app.study.puzzles import GAME, Puzzle
from app.study.themes import Theme
from app.web.board.camera import SHOWCASE
from app.web.board.colours import colour_name
from app.web.board.view import BoardView
from app.web.http.site import site_of
from app.web.http.time_zones import today_for
from app.web.http.visitors import person_of
from app.web.study.views.puzzle import THEMES
from pylos.judging.habits import habits_in
from pylos.rules.harms import Harm
from pylos.text import Text

LATEST_GAMES = 10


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


class Habit(NamedTuple):
    words: Text
    times: int
    theme: Theme


_HABITS = {
    Harm.GIVES_SQUARE: (Text("You let your opponent make a square."), Theme.BLOCK),
    Harm.MISSES_SQUARE: (Text("You miss a square of your own."), Theme.SQUARE),
    Harm.TAKES_TOO_FEW: (Text("You take back one sphere where you could take two."), Theme.TAKE_BACK),
    Harm.GIVES_RAISE: (Text("You let your opponent raise a sphere."), Theme.DENY_RAISE),
    Harm.MISSES_RAISE: (Text("You place a sphere where you could raise one."), Theme.RAISE),
}


async def latest_games(request: Request, person: str) -> Versions:
    versions, _ = await site_of(request).read(
        games.read, GameFilter(person, person, "finished"), LATEST_GAMES
    )
    return versions


async def commonest_mistake(request: Request, person: str) -> Habit | None:
    """It needs no review, since none is stored and ten would keep the page waiting."""
    played = [
        (room.history, seats[0], room.start_ply)
        for room in await site_of(request).rooms.get_many(await latest_games(request, person))
        if room.game.duel and room.game.has_few_moves and len(seats := room.seats_of(person)) == 1
    ]
    counts = await run_in_thread(partial(habits_in, played)) if played else {}
    if not (harm := max((each for each in Harm if each in counts), key=counts.__getitem__, default=None)):
        return None
    return Habit(_HABITS[harm][0], counts[harm], _HABITS[harm][1])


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
