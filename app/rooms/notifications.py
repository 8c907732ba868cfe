"""Who is to be notified of a change to a room, if they are not looking at it."""

from collections.abc import Iterable, Iterator
from enum import StrEnum, auto
from typing import NamedTuple

from app.rooms.changes import Change
from app.rooms.clock import DAY
from app.rooms.offers import open_offer
from app.rooms.room import Room
from pylos.rules.game import Reason

ARRIVAL = 3.0
"""The seconds in which an open page takes its player to a game that has just been made."""


class Kind(StrEnum):
    """The values are stored."""

    CHALLENGE = auto()
    SEATED = auto()
    BEGUN = auto()
    MOVE = auto()
    OFFER = auto()
    RESULT = auto()
    LOW_TIME = auto()
    WOODEN = auto()
    REPORT = auto()


class Notification(NamedTuple):
    person: str
    subject: str
    """A room, or for a wooden board its tournament. It is empty for a report."""
    kind: Kind
    due_at: float = 0


def notifications_for(change: Change) -> Iterator[Notification]:
    before, after = change
    if after.invited and not before:
        yield Notification(after.invited.person, after.id, Kind.CHALLENGE)
    if not any(player and player.person for player in after.players):
        return
    if event := _kind_and_seats(change):
        due_at = after.active_at + ARRIVAL if event[0] == Kind.BEGUN else 0
        yield from (
            Notification(person, after.id, event[0], due_at) for person in _people_in(after, event[1])
        )
    is_handed_over = before and before.players is not after.players and before.people != after.people
    if not before or before.flag_at != after.flag_at or is_handed_over:
        yield from reminders_in(after)


def reminders_in(room: Room) -> Iterator[Notification]:
    if (due_at := running_low_at(room)) and room.is_between_people:
        yield from (
            Notification(person, room.id, Kind.LOW_TIME, due_at) for person in _people_in(room, [room.turn])
        )


def running_low_at(room: Room) -> float | None:
    """When to remind: with a quarter of the clock left, but at most a day, and at most half of this turn."""
    if not (flag_at := room.flag_at):
        return None
    whole = room.first_move_time if room.first_move_due else room.clock and room.clock.initial[room.turn]
    return flag_at - min((whole or 0) / 4, DAY, (flag_at - room.active_at) / 2)


def _kind_and_seats(change: Change) -> tuple[Kind, Iterable[int]] | None:
    before, after = change
    seats = range(after.game.seats)
    if before and change.ends:
        return Kind.RESULT, _told_of_the_end(before, after)
    if not after.is_between_people or after.status == "waiting":
        return None
    if not before:
        return None if after.result else (Kind.BEGUN, seats)
    if before.status == "waiting":
        return Kind.SEATED, [seat for seat in seats if before.players[seat]]
    if (before.ply, before.undos) != (after.ply, after.undos):
        return (Kind.MOVE, [after.turn]) if after.is_unhurried else None
    if (offer := open_offer(after)) and not open_offer(before):
        return Kind.OFFER, [seat for seat in seats if seat not in offer.agreed]
    return None


def _told_of_the_end(before: Room, after: Room) -> Iterable[int]:
    """Leave out the seat that ended the game, where that is known."""
    assert after.result
    seats, (winner, reason) = range(after.game.seats), (after.result.winner, after.result.reason)
    is_turned_down = before.invited and reason in (Reason.DECLINED, Reason.NO_START)
    if not (after.is_between_people or is_turned_down):
        return ()
    if after.ply > before.ply:
        return [seat for seat in seats if seat != before.turn]
    if reason == Reason.AGREEMENT and before.offer:
        return before.offer.agreed
    if winner is not None and reason in (Reason.RESIGNATION, Reason.LEFT):
        return [winner if reason == Reason.RESIGNATION else 1 - winner]
    return seats


def _people_in(room: Room, seats: Iterable[int]) -> set[str]:
    return {player.person for seat in seats if (player := room.players[seat]) and player.person}
