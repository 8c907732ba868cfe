"""One person's games that are on, their challenges, and the results that they have yet to see."""

from collections.abc import Mapping, Set
from typing import NamedTuple

from app.people.person import Blocks
from app.rooms.chat import of_players
from app.rooms.room import Room


class Inbox(NamedTuple):
    person: str = ""
    rooms: Mapping[str, Room] = {}
    end_not_seen: Set[str] = frozenset()
    """The rooms whose end the person has not seen, whether or not it has come."""
    read_to: Mapping[str, int] = {}
    """In each room, the number of the last chat message that they have read."""
    wooden: tuple[str, int] | None = None
    """A tournament, and its match that waits for them on a wooden board."""
    blocks: Blocks = Blocks()
    invitations: tuple[tuple[str, str], ...] = ()
    """The id and name of each tournament to which they are invited."""

    @property
    def games(self) -> list[Room]:
        """The rooms that are waiting or on, without challenges to this person."""
        return [room for room in self.rooms.values() if not room.result and not self.is_challenged(room)]

    @property
    def challenges(self) -> list[Room]:
        return [room for room in self.rooms.values() if self.is_challenged(room)]

    def is_challenged(self, room: Room) -> bool:
        return room.invited is not None and room.invited.person == self.person

    def has_unseen_result(self, room: Room) -> bool:
        return bool(room.result) and room.id in self.end_not_seen and room.is_news_to(self.person)

    def unread(self, room: Room, read_to: int | None = None) -> int:
        """Count the others' messages after `read_to`, which is by default the stored one."""
        read_to = self.read_to.get(room.id, room.chat_count) if read_to is None else read_to
        if room.chat_count <= read_to or not (seats := room.seats_of(self.person)):
            return 0
        new = (each for each in of_players(room) if each.number > read_to and each.at)
        return sum(each.seat not in seats and each.person not in self.blocks.avoided for each in new)
