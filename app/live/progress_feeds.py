"""A person's progress, for the page of a game that has just ended."""

from app.live.feeds import Feeds
from app.live.tasks import Tasks
from app.people.progress import Progress
from app.store import people
from app.store.events import GameEnded
from app.store.store import Store


class ProgressFeeds(Feeds[Progress]):
    def __init__(self, store: Store, tasks: Tasks) -> None:
        super().__init__(tasks)
        self._store = store
        store.events.on(GameEnded, lambda event: [*map(self.invalidate, event.people)])

    async def read(self, key: str) -> Progress:
        found = (await self._store.read(people.fetch_many, [key])).get(key)
        return found.progress if found else Progress()
