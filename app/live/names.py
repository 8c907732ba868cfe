"""The filter for names, kept up to date with what the site's host allows and resets."""

from app.live.tasks import Tasks
from app.people.obscenity import Words
from app.store import words
from app.store.events import EventsMissed, WordsChanged
from app.store.store import Store


class Names:
    def __init__(self, store: Store, tasks: Tasks, blocked_words: str) -> None:
        self._store, self._blocked = store, blocked_words.split(",")
        self.words = Words(self._blocked)
        self._stored: tuple[list[str], list[str]] = [], []
        reloading = tasks.repeat(self.reload)
        store.events.on(WordsChanged, lambda _: reloading.trigger())
        store.events.on(EventsMissed, lambda _: reloading.trigger())

    async def reload(self) -> None:
        stored = await self._store.read(
            lambda connection: (words.allowed(connection), words.reset(connection))
        )
        if stored != self._stored:
            self._stored, self.words = stored, Words(self._blocked, *stored)
