"""Who is to hear of what. A watcher is woken, never queued for, so a slow one skips to the newest."""

import asyncio
from collections.abc import Callable, Iterator, Set
from contextlib import contextmanager
from typing import Literal, NamedTuple


class Topic(NamedTuple):
    kind: Literal["room", "desk", "device", "lobby", "tournament", "screen"]
    id: str = ""


LOBBY = Topic("lobby")


class Watcher:
    __slots__ = ("holder", "is_dismissed", "is_hidden", "on_turning", "woken")

    def __init__(self, holder: str | None) -> None:
        self.holder = holder
        self.is_dismissed = False
        """Its device is no longer who it was."""
        self.is_hidden = False
        """Its page is in the background."""
        self.on_turning: Callable[[], None] | None = None
        """Called when that changes."""
        self.woken = asyncio.Event()
        self.woken.set()


class Topics:
    def __init__(self) -> None:
        self._watchers: dict[Topic, set[Watcher]] = {}

    def __contains__(self, topic: Topic) -> bool:
        return topic in self._watchers

    def watchers(self, topic: Topic) -> Set[Watcher]:
        return self._watchers.get(topic, frozenset())

    def is_looked_at(self, topic: Topic, holder: str) -> bool:
        return any(watcher.holder == holder and not watcher.is_hidden for watcher in self.watchers(topic))

    def wake(self, topic: Topic) -> None:
        for watcher in self.watchers(topic):
            watcher.woken.set()

    @contextmanager
    def watching(self, watcher: Watcher, *topics: Topic) -> Iterator[None]:
        for topic in topics:
            self._watchers.setdefault(topic, set()).add(watcher)
        try:
            yield
        finally:
            for topic in topics:
                self._watchers[topic].discard(watcher)
                if not self._watchers[topic]:
                    del self._watchers[topic]
