"""Leading a player through the games that wait for their move."""

from typing import NamedTuple

from fastapi import APIRouter, Request, Response

from app.text import Text
from app.web.http.rendering import go_to
from app.web.http.sign import my_moves, waiting_on
from app.web.http.visitors import caller_of

router = APIRouter(include_in_schema=False)


class NextGame(NamedTuple):
    here: str
    moves: int


@router.get("/next")
async def next_game(request: Request, after: str = "") -> Response:
    """The most urgent; or, from one that is left unplayed, the one after it."""
    desk = caller_of(request).desk
    ids = [room.id for room in my_moves(desk, waiting_on(desk))] if desk else []
    if not ids:
        return go_to(request, "/", Text("No game waits for your move."))
    return go_to(request, f"/r/{ids[(ids.index(after) + 1) % len(ids) if after in ids else 0]}")
