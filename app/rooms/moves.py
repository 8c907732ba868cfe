"""Whether a move may be played in a room, beyond the rules of the board."""

from dataclasses import replace

from app.refusals import Conflict, Forbidden
from app.rooms.room import Room
from app.rooms.seats import held_seats
from app.text import Text


def play(room: Room, now: float, holder: str | None, move: str, ply: int, undos: int | None = None) -> Room:
    seats = held_seats(room, holder)
    if undos in (None, room.undos) and _is_a_retry(room, seats, move, ply):
        return room
    check_turn(room, seats, ply, undos)
    return replace(room, history=room.history.play(move), active_at=now)


def check_turn(room: Room, seats: tuple[int, ...], ply: int, undos: int | None) -> None:
    check_playing(room)
    if undos not in (None, room.undos):
        raise Conflict("stale_undos", Text("A move was undone in the meantime, so yours was not played."))
    if ply != room.ply:
        raise Conflict(
            "stale_ply",
            Text("That move was for another position: the game is now at ply %(ply)s.", ply=room.ply),
        )
    if room.turn not in seats:
        raise Forbidden("not_your_turn", Text("It is not your turn."))


def check_playing(room: Room) -> None:
    status = room.status
    if status == "waiting":
        raise Conflict("not_started", Text("The game starts when every seat is taken."))
    if status == "finished":
        raise Conflict("game_over", Text("The game is over."))


def _is_a_retry(room: Room, seats: tuple[int, ...], move: str, ply: int) -> bool:
    return (
        room.given <= ply < room.ply
        and room.history.mover(ply) in seats
        and room.history.moves[ply] == room.game.spelled(move)
    )
