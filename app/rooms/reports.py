"""A report of a name or a chat message. It keeps both as they were, whatever happens to them later."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from app.refusals import Malformed, NotFound
from app.rooms import chat
from app.rooms.clock import DAY
from app.rooms.room import ChatMessage, Room
from app.rooms.typed import one_line
from app.text import Text

MAX_REASON, A_DAY, KEPT_DAYS = 500, 10, 30
KEPT_FOR = KEPT_DAYS * DAY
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


def of_a_seat(room: Room, seat: int, seats: tuple[int, ...]) -> Subject:
    """A player's report comes with the latest of their chat, so they need not read it to report it."""
    player = room.players[seat] if seat in range(room.game.seats) else None
    if not player or player.level:
        raise NotFound("no_such_seat", Text("Nobody sits there."))
    latest = chat.visible_to(room, seats)[-2 * LINES_AROUND - 1 :] if seats else []
    return Subject(player.person, Reported(player.name, room.id, seat, lines=_kept(latest)))


def of_a_line(room: Room, number: int, seats: tuple[int, ...], supervises: bool) -> Subject:
    """Only a message that the reporter may read can be reported, or a report would give it away."""
    chats = [chat.visible_to(room, seats), chat.of_spectators(room, ()) if room.result else []]
    for lines in chats if room.terms.public_chat or seats or supervises else ():
        for at, line in enumerate(lines):
            if line.number == number:
                around = lines[max(0, at - LINES_AROUND) : at + LINES_AROUND + 1]
                reported = Reported(line.name, room.id, line.seat, number, _kept(around))
                return Subject(_speaker(room, line), reported)
    raise NotFound("no_such_line", Text("That message is no longer in the chat."))


def _kept(lines: list[ChatMessage]) -> tuple[ChatMessage, ...]:
    return tuple(replace(each, person=None) for each in lines)


def _speaker(room: Room, line: ChatMessage) -> str | None:
    # A seat's token speaks for the person in that seat.
    player = None if line.seat is None else room.players[line.seat]
    return line.person or (player.person if player and player.name == line.name else None)
