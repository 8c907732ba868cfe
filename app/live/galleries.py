"""The tournaments that somebody is looking at, each as it last was."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from contextlib import asynccontextmanager
from itertools import islice

from app.live.background.tasks import Tasks
from app.live.topics import Topic, Topics, Watcher
from app.live.tournaments import Tournaments
from app.refusals import NotFound
from app.rooms.room import Room
from app.tournaments.tournament import Tournament

WAKE_EVERY, BOARDS_EVERY, COMPARE_EVERY = 0.1, 0.4, 3.0
# Of standings, sent at each waking: a class hears at once, and in a large field each page less often.
ROWS_AT_ONCE = 400


class Gallery:
    def __init__(self, tournament: Tournament) -> None:
        self.tournament = tournament
        self.topic, self.screens = Topic("tournament", tournament.id), Topic("screen", tournament.id)
        self.is_closed = False
        """It has been deleted."""
        self.behind: dict[Watcher, None] = {}
        """Those who have yet to be woken for the latest standings."""
        self.boards: dict[str, Room] = {}
        """The rooms on show, while a screen or the host is there."""

    @property
    def on_show(self) -> list[int]:
        """The matches of this round, or in an arena those that are on."""
        tournament = self.tournament
        if tournament.is_an_arena or tournament.is_over:
            return tournament.running
        return list(tournament.matches_of(tournament.round))


class Galleries:
    def __init__(self, tournaments: Tournaments, topics: Topics) -> None:
        self._tournaments, self._topics = tournaments, topics
        self._galleries: dict[str, Gallery] = {}
        self._stale: set[str] = set()
        self._due = asyncio.Event()

    def start(self, tasks: Tasks) -> None:
        tasks.repeat(self._keep_up, WAKE_EVERY)
        tasks.repeat(self._wake_a_few, WAKE_EVERY)
        tasks.repeat(self._show_boards, BOARDS_EVERY)
        tasks.repeat(self._compare, COMPARE_EVERY)

    @asynccontextmanager
    async def watching(
        self, tournament_id: str, watcher: Watcher, page: bool = True, boards: bool = False
    ) -> AsyncIterator[Gallery]:
        tournament = await self._tournaments.get(tournament_id)
        gallery = self._galleries.setdefault(tournament_id, Gallery(tournament))
        try:
            with self._topics.watching(watcher, *[gallery.topic] * page, *[gallery.screens] * boards):
                self._show(gallery, tournament)
                self.reread([tournament_id])  # it may have changed during that read
                if boards:
                    await self._read_boards(gallery)
                yield gallery
        finally:
            gallery.behind.pop(watcher, None)
            if gallery.topic not in self._topics and gallery.screens not in self._topics:
                del self._galleries[tournament_id]

    def reread(self, tournament_ids: Iterable[str]) -> None:
        if stale := self._galleries.keys() & tournament_ids:
            self._stale |= stale
            self._due.set()

    async def _compare(self) -> None:
        """So that no lost notice matters for long."""
        self.reread(self._galleries)

    async def _keep_up(self) -> None:
        await self._due.wait()
        self._due.clear()
        stale, self._stale = self._stale, set()
        for tournament_id in stale:
            if gallery := self._galleries.get(tournament_id):
                try:
                    self._show(gallery, await self._tournaments.get(tournament_id))
                except NotFound:
                    gallery.is_closed = True
                    for topic in (gallery.topic, gallery.screens):
                        self._topics.wake(topic)

    def _show(self, gallery: Gallery, tournament: Tournament) -> None:
        if tournament.version > gallery.tournament.version:
            before, gallery.tournament = gallery.tournament, tournament
            for watcher in self._topics.watchers(gallery.topic):
                if _concerns(watcher.holder, before, tournament):
                    gallery.behind.pop(watcher, None)
                    watcher.woken.set()
                else:
                    gallery.behind[watcher] = None

    async def _wake_a_few(self) -> None:
        for gallery in self._galleries.values():
            count = 1 + ROWS_AT_ONCE // max(1, len(gallery.tournament.entrants))
            for watcher in list(islice(gallery.behind, count)):
                del gallery.behind[watcher]
                watcher.woken.set()

    async def _show_boards(self) -> None:
        for gallery in list(self._galleries.values()):
            if gallery.screens in self._topics:
                await self._read_boards(gallery)
                self._topics.wake(gallery.screens)

    async def _read_boards(self, gallery: Gallery) -> None:
        gallery.boards = await self._tournaments.rooms(gallery.tournament, gallery.on_show)


def _concerns(person: str | None, before: Tournament, after: Tournament) -> bool:
    """Whether they must hear of it at once. A new game in a room reaches them by their desk."""
    number = after.number_of(person)
    if after.is_hosted_by(person) or number != before.number_of(person):
        return True
    if number is None:
        return False
    at = after.playing.get(number)
    is_on_wood = at is not None and at != before.playing.get(number) and not after.matches[at].room
    return is_on_wood or before.entrants[number] != after.entrants[number]
