"""Leading a player through the games that wait for their move."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from app.text import Text
from app.web.http.badge import my_moves, waiting_on
from app.web.http.rendering import redirect_to
from app.web.http.visitors import caller_of

router = APIRouter(include_in_schema=False)


class NextGame(NamedTuple):
    here: str
    moves: int


@router.get("/next")
async def next_game(request: Request, after: str = "") -> Response:
    """Go to the most urgent game, or to the one that follows `after` if that still waits."""
    inbox = caller_of(request).inbox
    ids = [room.id for room in my_moves(inbox, waiting_on(inbox))] if inbox else []
    if not ids:
        return redirect_to(request, "/", Text("No game waits for your move."))
    return redirect_to(request, f"/r/{ids[(ids.index(after) + 1) % len(ids) if after in ids else 0]}")
