"""Undoing a player's last move, and the reply to it if there was one."""

from dataclasses import replace

from app.rooms.room import Room


def ply_before_last_move(room: Room, seat: int) -> int | None:
    ply = room.ply - (2 if room.turn == seat else 1)
    return ply if ply >= room.start_ply else None


def undo(room: Room, now: float, seat: int) -> Room:
    ply = ply_before_last_move(room, seat)
    assert ply is not None, "an offer to undo lapses with the next move"
    clock, first_timed = room.clock and room.clock.stopped(now, room.turn), room.start_ply + room.game.seats
    for undone in range(max(ply, first_timed), room.ply):
        clock = clock and clock.without_increment(room.history.mover(undone))
    if clock and ply >= first_timed:
        clock = clock.started(now)
    return replace(room, history=room.history.until(ply), undos=room.undos + 1, clock=clock, active_at=now)
