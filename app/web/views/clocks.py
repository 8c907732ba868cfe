from typing import NamedTuple

from app.rooms.room import Room


class Face(NamedTuple):
    left: float
    runs_out_at: float | None

    @property
    def reading(self) -> str:
        minutes, seconds = divmod(int(self.left), 60)
        return (
            f"{minutes}:{seconds:02}" if minutes < 60 else f"{minutes // 60}:{minutes % 60:02}:{seconds:02}"
        )


def faces_of(room: Room, now: float | None = None) -> list[Face]:
    """As they stand at `now`, or at the last move for a page whose script keeps them running."""
    if not room.clock:
        return []
    left = room.clock.left if now is None else room.clock.left_at(now, room.turn)
    return [Face(seconds, room.flag_at if seat == room.turn else None) for seat, seconds in enumerate(left)]
