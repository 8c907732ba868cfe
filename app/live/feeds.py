"""Values that sockets watch. A watcher is woken and never queued for, so a slow one skips to the newest."""

import asyncio
from abc import ABC, abstractmethod
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from itertools import islice
from typing import Generic, TypeVar

from app.fairness import within_budget
from app.live.tasks import Job, Tasks
from app.refusals import NotFound

T = TypeVar("T")

PACE_EVERY = 0.1


class Watcher:
    """One socket, as a feed sees it."""

    def __init__(self, holder: str | None, is_hidden: bool = False, device: str | None = None) -> None:
        self.holder, self.is_hidden, self.device = holder, is_hidden, device
        self.woken = asyncio.Event()
        self.woken.set()
        self.is_signed_out = False
        """Whether its device has since been signed out, or given to another person."""


class Feed(Generic[T]):
    """One watched value, such as a room."""

    def __init__(self, kind: "Feeds[T]", key: str) -> None:
        self.kind, self.key = kind, key
        self.watchers: set[Watcher] = set()
        self.behind: dict[Watcher, None] = {}
        """The watchers that pacing has yet to wake for the latest value, the longest waiting first."""
        self.latest: T | None = None
        self.job = Job(self.reload, kind.poll_every, kind.rest)
        self.task = kind.tasks.start(self.job.run_forever())
        self._deleted: NotFound | None = None
        self._is_stale, self._reading = True, asyncio.Lock()
        self._pacing: asyncio.TimerHandle | None = None

    @property
    def value(self) -> T:
        """It raises `NotFound` once the thing has been deleted."""
        if self._deleted:
            raise NotFound(self._deleted.code, self._deleted.text)
        assert self.latest is not None
        return self.latest

    async def reload(self) -> None:
        """Read the value again. Callers who wait at the same time share one read."""
        self._is_stale = True
        async with self._reading:
            if not self._is_stale:
                return
            self._is_stale = False
            try:
                value = await self.kind.read(self.key)
            except NotFound as deleted:
                self._deleted = deleted
                self.wake()
                return
            except BaseException:
                self._is_stale = True
                raise
            if value is not self.latest and value != self.latest:
                self.publish(value)

    def publish(self, value: T) -> None:
        before, self.latest = self.latest, value
        self.kind.on_change(self.key, before, value)
        if before is None or self.kind.pace(value) is None:
            self.wake()
            return
        for watcher in self.watchers:
            if self.kind.is_urgent(watcher, before, value):
                self.behind.pop(watcher, None)
                watcher.woken.set()
            else:
                self.behind[watcher] = None
        if not self._pacing:
            self._wake_some()

    def wake(self) -> None:
        for watcher in self.watchers:
            watcher.woken.set()

    def _wake_some(self) -> None:
        assert self.latest is not None
        woken = list(islice(self.behind, self.kind.pace(self.latest)))
        for watcher in woken:
            del self.behind[watcher]
            watcher.woken.set()
        self._pacing = asyncio.get_running_loop().call_later(PACE_EVERY, self._wake_some) if woken else None


class Feeds(ABC, Generic[T]):
    """All the feeds of one kind, by key. A feed exists only while somebody watches it."""

    poll_every: float | None = None
    rest: float = 0
    """The least time between two reloads."""

    def __init__(self, tasks: Tasks) -> None:
        self.tasks = tasks
        self.watched: dict[str, Feed[T]] = {}

    @abstractmethod
    async def read(self, key: str) -> T: ...

    def pace(self, value: T) -> int | None:
        """How many watchers are woken every `PACE_EVERY` seconds. `None` wakes them all at once."""
        return None

    def is_urgent(self, watcher: Watcher, before: T, after: T) -> bool:
        """Whether this watcher skips the pacing."""
        return False

    def on_change(self, key: str, before: T | None, after: T | None) -> None:
        """`before` is `None` for a feed's first value, and `after` when its last watcher has left."""

    def on_watchers(self, key: str) -> None:
        """A watcher has come or gone, or its page was hidden or shown."""

    def invalidate(self, key: str) -> None:
        if feed := self.watched.get(key):
            feed.job.trigger()

    def wake_all(self) -> None:
        for feed in self.watched.values():
            feed.wake()

    def is_looked_at(self, key: str, holder: str) -> bool:
        feed = self.watched.get(key)
        return feed is not None and any(
            each.holder == holder and not each.is_hidden for each in feed.watchers
        )

    @asynccontextmanager
    async def watching(self, key: str, watcher: Watcher) -> AsyncIterator[Feed[T]]:
        # The watcher is added before the read, so that no change can fall between the two.
        feed = self.watched[key] = self.watched.get(key) or Feed(self, key)
        feed.watchers.add(watcher)
        try:
            await within_budget(feed.reload())
            feed.behind.pop(watcher, None)
            self.on_watchers(key)
            yield feed
        finally:
            feed.watchers.remove(watcher)
            feed.behind.pop(watcher, None)
            if not feed.watchers:
                feed.task.cancel()
                del self.watched[key]
                self.on_change(key, feed.latest, None)
            self.on_watchers(key)
