from typing import NamedTuple

from app.rooms.clock import DAY
from app.rooms.room import Room


class ClockReading(NamedTuple):
    seat: int
    left: float
    runs_out_at: float | None


def in_minutes(seconds: float) -> str:
    if seconds > DAY:
        days, hours = divmod(int(seconds) // 3600, 24)
        return f"{days}d {hours}h" if hours else f"{days}d"
    minutes, seconds = divmod(int(seconds), 60)
    return f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"


def readings_of(room: Room) -> list[ClockReading]:
    """Read the clocks as of the last move. A script keeps them running."""
    clock, turn = room.clock, room.turn
    if not clock:
        return []
    runs_out_at = (clock.days and room.first_move_due) or clock.runs_out_at(turn)
    return [
        ClockReading(seat, left, runs_out_at if seat == turn else None)
        for seat, left in enumerate(clock.left)
    ]
