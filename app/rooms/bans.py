"""What a ban keeps a person from. They can still play a friend by link, the computer, and in a tournament."""

from app.people.person import Person
from app.refusals import Forbidden
from app.rooms import challenges, listing
from app.rooms.room import Room
from app.text import Text

BANNED = Text(
    "The host of this site has banned you from the lobby, “Play now”, chat and challenges. "
    "You can still play the computer, or a friend by link."
)


def check(person: Person | None) -> None:
    if person and person.is_banned:
        raise Forbidden("banned", BANNED)


def is_closed_to_them(room: Room) -> bool:
    return room.visibility != "unlisted" or room.terms.strangers or bool(room.invited)


def check_may_sit(room: Room, person: Person) -> None:
    if room.terms.strangers or room.visibility == "open" or room.invited:
        check(person)


def withdrawn(room: Room, now: float, person: str) -> Room:
    """Take a game of somebody who has just been banned off the home page, and end a challenge."""
    return listing.unlisted(challenges.call_off(room, now, person))
