from typing import NamedTuple

from app.rooms.room import Room


class ClockReading(NamedTuple):
    seat: int
    left: float
    runs_out_at: float | None


def in_minutes(seconds: float) -> str:
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def readings_of(room: Room) -> list[ClockReading]:
    """As of the last move. A script keeps them running."""
    clock, turn = room.clock, room.turn
    if not clock:
        return []
    return [
        ClockReading(seat, left, clock.runs_out_at(turn) if seat == turn else None)
        for seat, left in enumerate(clock.left)
    ]
