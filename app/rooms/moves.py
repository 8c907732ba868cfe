"""Whether a move may be played in a room, beyond the rules of the board."""

from dataclasses import replace

from app.refusals import Conflict, Forbidden
from app.rooms.room import Offer, Room
from app.rooms.seats import check_playing, held_seats
from pylos.text import Text


def play(
    room: Room, now: float, holder: str | None, move: str, ply: int, undos: int | None = None, lag: float = 0
) -> Room:
    """`lag` is how long the position and the move are said to have spent on the network."""
    seats = held_seats(room, holder)
    if undos in (None, room.undos) and _is_a_retry(room, seats, move, ply):
        return room
    check_turn(room, seats, ply, undos)
    return played(room, now, move, lag)


def played(room: Room, now: float, move: str, lag: float = 0) -> Room:
    history, clock = room.history.play(move), room.clock and room.clock.refunded(room.turn, lag)
    if clock and history.outcome:
        clock = clock.stopped(now, room.turn)
    elif clock and clock.since is None and history.ply - room.start_ply >= room.game.seats:
        clock = clock.started(now)
    elif clock:
        clock = clock.pressed(now, room.turn)
    offer = None if history.outcome else _after_a_move(room.offer, room.turn)
    return replace(room, history=history, clock=clock, offer=offer, turns=room.turns + 1, active_at=now)


def _after_a_move(offer: Offer | None, mover: int) -> Offer | None:
    """As in chess, one may offer a draw and then move."""
    if not offer or offer.state != "open":
        return None
    return offer if (offer.kind, offer.seat) == ("draw", mover) else replace(offer, state="lapsed")


def check_turn(room: Room, seats: tuple[int, ...], ply: int, undos: int | None) -> None:
    check_playing(room)
    if room.paused_at is not None:
        raise Conflict("paused", Text("The host has paused the tournament."))
    if undos not in (None, room.undos):
        raise Conflict("stale_undos", Text("A move was undone in the meantime, so yours was not played."))
    if ply != room.ply:
        raise Conflict(
            "stale_ply",
            Text("That move was for another position. Moves played so far: %(ply)s.", ply=room.ply),
        )
    if room.turn not in seats:
        raise Forbidden("not_your_turn", Text("It is not your turn."))


def _is_a_retry(room: Room, seats: tuple[int, ...], move: str, ply: int) -> bool:
    return (
        room.start_ply <= ply < room.ply
        and room.history.mover(ply) in seats
        and room.history.moves[ply] == room.game.normalize_move(move)
    )
