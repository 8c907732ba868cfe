"""Pausing and resuming a game, as a tournament's host does for all of its games."""

from dataclasses import replace

from app.rooms.room import Room


def pause(room: Room, now: float) -> Room:
    if room.paused_at is not None:
        return room
    return replace(room, paused_at=now, clock=room.clock and room.clock.stopped(now, room.turn))


def resume(room: Room, now: float) -> Room:
    """The wait for a first move goes on from where it stood, like the clock."""
    if room.paused_at is None:
        return room
    clock = room.clock.started(now) if room.clock and room.all_have_moved else room.clock
    return replace(room, paused_at=None, clock=clock, active_at=room.active_at + now - room.paused_at)
