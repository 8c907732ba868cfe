"""Analysis and puzzles as JSON."""

from bisect import bisect_right
from typing import Annotated, NotRequired

from fastapi import APIRouter, Query, Request
from pydantic import Field
from typing_extensions import TypedDict

from app.dates import today
from app.study.collection import daily, every_puzzle, matching, puzzle_of
from app.study.puzzles import DIFFICULTIES, GAME, Puzzle, State
from app.study.themes import Theme
from app.web.http.bodies import Body, problems
from app.web.http.guards import rates
from app.web.http.guards.access import Access
from app.web.http.guards.limits import Limits
from app.web.http.paging import After, Limit, bad_cursor
from app.web.http.site import site_of
from app.web.http.visitors import person_of
from app.web.room.requests import Opening
from pylos.analysis import EstimatedValue, ExactValue, analysis_of
from pylos.rules.history import MAX_PLIES

router = APIRouter(prefix="/api")

Difficulty = Annotated[int | None, Query(ge=DIFFICULTIES[0], le=DIFFICULTIES[-1])]


class Question(Opening):
    every_move: bool | None = Field(None, description="Whether to give the value of each legal move.")


class Analysis(TypedDict):
    best: str | None
    exact: bool
    value: ExactValue | EstimatedValue
    line: list[str]
    moves: NotRequired[dict[str, ExactValue | EstimatedValue]]


class PuzzleState(TypedDict):
    id: str
    size: int
    rules: str | None
    moves: list[str]
    themes: list[Theme]
    difficulty: int


class PuzzleList(TypedDict):
    puzzles: list[PuzzleState]
    next: str | None


class NewTry(Body):
    moves: list[str] = Field(
        max_length=MAX_PLIES, description="Both sides' from the puzzle's position, ending with the solver's."
    )


class TryResult(TypedDict):
    state: State
    reply: str | None
    line: list[str]


@router.post("/analysis", responses=problems(429))
@Access.ANYBODY
@Limits(rates.ANALYSES)
async def analyse_a_position(request: Request, body: Question | None = None) -> Analysis:
    """Returns the best play after `moves`, and the position's value for the player to move."""
    question = body or Question()
    history = await question.history()
    evaluation = await site_of(request).analyst.in_full(history)
    found = analysis_of(evaluation, history.position.turn, bool(question.every_move))
    analysis: Analysis = {"best": found.best, "exact": found.exact, "value": found.value, "line": found.line}
    if question.every_move:
        analysis["moves"] = found.moves
    return analysis


@router.get("/puzzles", responses=problems())
@Access.ANYBODY
async def list_puzzles(
    limit: Limit = 20, after: After = None, theme: Theme | None = None, difficulty: Difficulty = None
) -> PuzzleList:
    """Lists puzzles in the order of their ids."""
    found = matching(theme, difficulty)
    if after and after not in every_puzzle():
        raise bad_cursor(after)
    start = bisect_right(found, after or "", key=lambda each: each.id)
    shown = found[start : start + limit]
    return {"puzzles": [*map(_state, shown)], "next": shown[-1].id if start + limit < len(found) else None}


@router.get("/puzzles/daily")
@Access.ANYBODY
async def read_the_daily_puzzle() -> PuzzleState:
    """Returns the puzzle of the day, which changes at midnight UTC."""
    return _state(daily(today()))


@router.get("/puzzles/{id}", responses=problems(404))
@Access.ANYBODY
async def read_a_puzzle(id: str) -> PuzzleState:
    return _state(puzzle_of(id))


@router.post("/puzzles/{id}/tries", responses=problems(404))
@Access.ANYBODY
async def try_a_puzzle(request: Request, id: str, body: NewTry) -> TryResult:
    """Judges a try. With a person's token, the try counts towards their progress."""
    tried = puzzle_of(id).judge(body.moves)
    if (person := person_of(request)) and tried.state != "right":
        await site_of(request).people.record_attempt(person.id, id, solved=tried.state == "solved")
    return {"state": tried.state, "reply": tried.reply, "line": [] if tried.reply else [*tried.variation[1:]]}


def _state(puzzle: Puzzle) -> PuzzleState:
    return {
        "id": puzzle.id,
        "size": GAME.setup.size,
        "rules": GAME.setup.rules,
        "moves": puzzle.opening.split(),
        "themes": [*puzzle.themes],
        "difficulty": puzzle.difficulty,
    }
