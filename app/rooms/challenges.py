"""Making a challenge, and calling one off."""

from collections.abc import Iterable
from dataclasses import replace

from app.people.person import Person
from app.refusals import TooOften
from app.rooms import endings, offers
from app.rooms.room import Room
from app.rooms.terms import Invited
from pylos.refusals import Malformed
from pylos.text import Text

MAX_WAITING, MAX_TO_ONE = 20, 3


def invite(challenger: Person, opponent: Person, games: Iterable[Room]) -> Invited:
    """`games` are the challenger's own, whose unanswered challenges count against the limits."""
    if opponent.id == challenger.id:
        raise Malformed("bad_challenge", Text("You can't challenge yourself."))
    waiting = [room.invited.person for room in games if room.invited]
    if len(waiting) >= MAX_WAITING or waiting.count(opponent.id) >= MAX_TO_ONE:
        raise TooOften(
            "too_many_challenges", Text("Too many of your challenges are waiting. Withdraw one first.")
        )
    return Invited(opponent.id, opponent.name, opponent.bot)


def as_they_met(challenge: Room, last: Room | None) -> Room:
    """Two strangers stay so in a challenge, unless both allowed chat in their last game."""
    are_strangers = not last or (
        last.terms.strangers and not all(each and each.allows_chat for each in last.players)
    )
    return replace(challenge, terms=replace(challenge.terms, strangers=are_strangers))


def between(rooms: Iterable[Room], other: str) -> list[Room]:
    """Find among one person's rooms the challenges to or from `other` that wait for an answer."""
    return [room for room in rooms if room.invited and other in room.members]


def call_off(room: Room, now: float, holder: str) -> Room:
    """End the challenge or the offer of a rematch that waits in this room, whichever side made it."""
    if room.invited and holder in (room.invited.person, room.host_person):
        return endings.abort(room, now, holder)
    is_offered = room.result and offers.open_offer(room) and room.seats_of(holder)
    return offers.decline(room, now, holder, "rematch") if is_offered else room
