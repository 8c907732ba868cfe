"""What a finished game means for each of its players."""

from app.rooms.room import Room
from pylos.rules.game import Outcome, Reason, is_a_draw

_CALLED_OFF = (Reason.ABORTED, Reason.NO_START, Reason.DECLINED, Reason.ADJUDICATED)


def was_played(room: Room) -> bool:
    """Whether the game is over, and was not called off, forfeited or decided by a host."""
    return room.result is not None and room.result.reason not in _CALLED_OFF


def scoreline(result: Outcome) -> str:
    return "½–½" if is_a_draw(result) else {0: "1–0", 1: "0–1", None: "0–0"}[result.winner]


def is_corrected(room: Room, counted: Outcome | None) -> bool:
    """Whether a tournament counts another result than the one that the game ended with."""
    return bool(counted and room.result and scoreline(counted) != scoreline(room.result))


def score_of(room: Room, seat: int) -> float | None:
    """The seat's points, or `None` unless the game was won, drawn or lost between two sides."""
    result = room.result
    if not (result and room.game.duel and (room.is_between_people or room.computer_seats)):
        return None
    if result.winner is None:
        return 0.5 if is_a_draw(result) else None
    return float(result.winner == seat)
