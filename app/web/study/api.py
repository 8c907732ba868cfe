"""Analysis as JSON."""

from typing import Literal

from fastapi import APIRouter, Request
from typing_extensions import TypedDict

from app.web.http.bodies import problems
from app.web.http.site import site_of
from app.web.room.requests import Opening

router = APIRouter(prefix="/api")


class ExactValue(TypedDict):
    outcome: Literal["win", "loss", "draw"]
    plies: int | None


class Estimate(TypedDict):
    chance: float


class Analysis(TypedDict):
    best: str | None
    exact: bool
    value: ExactValue | Estimate


@router.post("/analysis", responses=problems(429))
async def analyse_a_position(request: Request, body: Opening | None = None) -> Analysis:
    """The best move after `moves`, at full strength, and how the player to move stands."""
    history = await (body or Opening()).history()
    best, chances, value = await site_of(request).workers.analyse(history)
    if value:
        return {"best": best, "exact": True, "value": {"outcome": value.outcome, "plies": value.plies}}
    return {"best": best, "exact": False, "value": {"chance": round(chances[history.position.turn], 3)}}
