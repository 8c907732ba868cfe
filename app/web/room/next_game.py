"""Leading a player to the games that wait for them: the next one, or back to the one that they left."""

from fastapi import APIRouter, Request, Response
from markupsafe import Markup

from app.access import Shown
from app.rooms.room import Room
from app.web.http.badge import YOUR_MOVE, Badge, my_moves, waiting_on
from app.web.http.guards.access import Access
from app.web.http.rendering import fragment, redirect_to
from app.web.http.visitors import caller_of
from app.web.room.views.controls import offer_box
from pylos.text import Text

router = APIRouter(include_in_schema=False)


def next_game_part(language: str, room: Room, badge: Badge) -> Markup:
    return fragment(language, "room/next_game.html", here=room.id, moves=badge.moves)


def back_link_part(language: str, room: Shown, holder: str | None, is_a_rematch: bool) -> Markup:
    """Render the words of the link back to a room, which say if the room waits for the player."""
    seats = room.seats_of(holder)
    words = Text("Rematch") if seats and is_a_rematch and not room.result else None
    if kind := offer_box(room, seats).to_answer:
        words = Text("Rematch?") if kind == "rematch" else Text("An offer")
    return fragment(language, "room/back_link.html", words=YOUR_MOVE if room.is_turn_of(seats) else words)


@router.get("/next")
@Access.ANYBODY
async def next_game(request: Request, after: str = "") -> Response:
    """Go to the most urgent game, or to the one that follows `after` if that still waits."""
    inbox = caller_of(request).inbox
    ids = [room.id for room in my_moves(inbox, waiting_on(inbox))] if inbox else []
    if not ids:
        return redirect_to(request, "/", Text("No game waits for your move."))
    return redirect_to(request, f"/r/{ids[(ids.index(after) + 1) % len(ids) if after in ids else 0]}")
