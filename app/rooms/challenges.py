"""Who may challenge whom, and what a blocked person can't do in a room."""

from collections.abc import Iterable, Set
from dataclasses import replace

from app.people.person import Person, Relation
from app.refusals import Forbidden, Malformed, TooOften
from app.rooms import endings, offers
from app.rooms.room import Room
from app.rooms.terms import Invited
from app.text import Text

MAX_WAITING, MAX_TO_ONE = 20, 3


def accepts_challenges(person: Person, relation: Relation) -> bool:
    """Whether this person accepts the challenger. To the challenger, a block looks like being a stranger."""
    is_welcome = person.bot or person.open_to_all or relation.tally is not None
    return is_welcome and not (relation.blocks or relation.is_blocked or person.is_banned)


def invite(challenger: Person, opponent: Person, relation: Relation, games: Iterable[Room]) -> Invited:
    """`games` are the challenger's own, whose unanswered challenges count against the limits."""
    if opponent.id == challenger.id:
        raise Malformed("bad_challenge", Text("You can't challenge yourself."))
    if not accepts_challenges(opponent, relation):
        raise Forbidden("no_challenges", Text("You can't challenge this person. Send them a room's link."))
    waiting = [room.invited.person for room in games if room.invited]
    if len(waiting) >= MAX_WAITING or waiting.count(opponent.id) >= MAX_TO_ONE:
        raise TooOften(
            "too_many_challenges", Text("Too many of your challenges are waiting. Withdraw one first.")
        )
    return Invited(opponent.id, opponent.name, opponent.bot)


def as_they_met(challenge: Room, last: Room) -> Room:
    """Two strangers stay so in a challenge, unless both allowed chat in their last game."""
    are_strangers = last.terms.strangers and not all(each and each.allows_chat for each in last.players)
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


def check_may_sit(room: Room, blockers: Set[str]) -> None:
    if blockers & {*room.people, room.host_person}:
        raise Forbidden("not_invited", Text("You can't sit in this room."))


def check_may_address(room: Room, blockers: Set[str]) -> None:
    if blockers & {*room.people, room.host_person}:
        raise not_welcome()


def not_welcome() -> Forbidden:
    return Forbidden("not_welcome", Text("You can't chat or offer a rematch here."))
