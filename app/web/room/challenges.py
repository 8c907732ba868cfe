"""Who may challenge whom, and whose table a blocked person can't sit at."""

from app.people.person import Person
from app.refusals import Forbidden, Malformed, TooOften, Unidentified
from app.rooms.room import Invited, Room
from app.store import people, rivals
from app.store.rivals import Relation
from app.text import Text
from app.web.http.site import Site

MOST_WAITING, MOST_TO_ONE = 20, 3


def takes_challenges(person: Person, relation: Relation) -> bool:
    """From the other in the relation. A block looks like being a stranger."""
    is_welcome = person.bot or person.open_to_all or relation.tally is not None
    return is_welcome and not (relation.blocks or relation.is_blocked)


async def invitation_for(site: Site, challenger: Person | None, opponent_id: str) -> Invited:
    if not challenger:
        raise Unidentified("no_person", Text("A challenge needs a person's token."))
    opponent = await site.read(people.fetch, opponent_id)
    if opponent.id == challenger.id:
        raise Malformed("bad_challenge", Text("You can't challenge yourself."))
    if not takes_challenges(
        opponent, await site.read(rivals.relation, challenger.id, opponent.id)
    ):
        raise Forbidden(
            "no_challenges", Text("This person takes no challenge from you. Send them a room's link.")
        )
    if site.settings.rate_limits:
        sent = [room.invited.person for room in (await site.inboxes.read(challenger.id)).games if room.invited]
        if len(sent) >= MOST_WAITING or sent.count(opponent.id) >= MOST_TO_ONE:
            raise TooOften(
                "too_many_challenges", Text("Too many of your challenges are waiting. Withdraw one first.")
            )
    return Invited(opponent.id, opponent.name, opponent.bot)


async def check_not_blocked(site: Site, room: Room, person: Person | None) -> None:
    there = [*room.people, *([room.host_person] if room.host_person else [])]
    if not (person and there):
        return
    if await site.read(rivals.is_blocked_by_any, person.id, there):
        raise Forbidden("not_invited", Text("This seat is not open to you."))


async def check_may_address(site: Site, room: Room, holder: str | None) -> None:
    """With a line of chat or the offer of a rematch."""
    own = [player.person for seat in room.seats_of(holder) if (player := room.players[seat])]
    person = own[0] if own else holder
    others = [other for other in room.people if other != person]
    if not (person and others):
        return
    if await site.read(rivals.is_blocked_by_any, person, others):
        raise Forbidden("not_welcome", Text("That is not open to you in this room."))
