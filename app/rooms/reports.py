"""A report of a name or a chat message. While it is open, it keeps both as they were."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from app.refusals import NotFound
from app.rooms.room import ChatMessage, Room
from pylos.refusals import Malformed
from pylos.text import Text
from pylos.typed import one_line

MAX_REASON, A_DAY = 500, 10
LINES_AROUND = 3


@dataclass(frozen=True)
class Reported:
    """What a report is about. It is stored as JSON."""

    name: str
    room: str | None = None
    seat: int | None = None
    line: int | None = None
    lines: tuple[ChatMessage, ...] = ()
    """The reported message, and those around it."""
    tournament: str | None = None
    entrant: int | None = None

    @property
    def message(self) -> ChatMessage | None:
        return next((each for each in self.lines if each.number == self.line), None)

    def is_the_same_as(self, other: "Reported") -> bool:
        return replace(self, lines=()) == replace(other, lines=())


class Subject(NamedTuple):
    person: str | None
    reported: Reported


class Report(NamedTuple):
    id: str
    at: float
    reporter: str | None
    person: str | None
    reason: str
    reported: Reported


def clean_reason(reason: str) -> str:
    if len(reason := one_line(reason)) > MAX_REASON:
        raise Malformed("reason_too_long", Text("A reason can have at most %(n)s characters.", n=MAX_REASON))
    return reason


def of_a_seat(room: Room, seat: int, readable: Sequence[ChatMessage]) -> Subject:
    """It comes with the latest of the sender's chat, so that they need not read it to report it."""
    player = room.players[seat] if seat in range(room.game.seats) else None
    if not player or player.level:
        raise NotFound("no_such_seat", Text("Nobody sits there."))
    lines = [line for line in readable if line.seat is not None]
    # A seat that was taken without a person gets one by writing.
    speaker = next((line.person for line in reversed(lines) if line.seat == seat), None)
    importer = room.host_person if room.terms.imported else None
    latest = tuple(lines[-2 * LINES_AROUND - 1 :])
    return Subject(player.person or speaker or importer, Reported(player.name, room.id, seat, lines=latest))


def of_a_line(room: Room, number: int, readable: Sequence[ChatMessage]) -> Subject:
    if not (line := next((each for each in readable if each.number == number), None)):
        raise NotFound("no_such_line", Text("That message is no longer in the chat."))
    lines = [each for each in readable if (each.seat is None) == (line.seat is None)]
    at = lines.index(line)
    around = tuple(lines[max(0, at - LINES_AROUND) : at + LINES_AROUND + 1])
    return Subject(line.person, Reported(line.name, room.id, line.seat, number, around))
