"""Two players' score over all their games. It is read when it is shown, since any of those may end."""

from app.live.feeds import Feeds
from app.live.tasks import Tasks
from app.people.person import Tally
from app.rooms.room import Room
from app.store import rivals
from app.store.events import GameEnded
from app.store.store import Store


class RivalryFeeds(Feeds[Tally]):
    """A key is two people's ids with a space between, and its value is the first one's tally."""

    def __init__(self, store: Store, tasks: Tasks) -> None:
        super().__init__(tasks)
        self._store = store
        store.events.on(GameEnded, self._game_ended)

    async def read(self, key: str) -> Tally:
        person, rival = key.split()
        return await self._store.read(rivals.tally_between, person, rival) or Tally()

    def _game_ended(self, event: GameEnded) -> None:
        for people in (event.people, event.people[::-1]):
            self.invalidate(" ".join(people))


def rivalry_key(room: Room, seats: tuple[int, ...]) -> str | None:
    """Only the two players see their score, since it counts their unlisted games too."""
    if len(seats) != 1 or not (room.game.duel and room.terms.public_names) or len(people := room.people) != 2:
        return None
    return f"{people[seats[0]]} {people[1 - seats[0]]}"
