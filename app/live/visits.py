"""What follows when somebody shows that they are here.

A player has not gone, an open room stays in the lobby, a bot is online, and Dark has come to their game.
"""

import asyncio
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from functools import partial

from app.fairness import current_client
from app.live.feeds import Feeds
from app.live.inboxes import Inboxes
from app.live.presence import PresenceTracker
from app.live.room_feeds import RoomFeeds
from app.live.rooms import Rooms
from app.live.tasks import Tasks
from app.refusals import Damaged, NotFound
from app.rooms import endings
from app.rooms.room import Room
from app.store import lobby
from app.store.store import Store

RENEW_BOTS_EVERY, BOTS_LAST = 10.0, 25.0
# Light nearly always moves within the delay, which saves a write. It never reaches into the last seconds.
ARRIVAL_DELAY, LAST_SECONDS = 8.0, 10.0


class Visits:
    def __init__(
        self,
        store: Store,
        tasks: Tasks,
        rooms: Rooms,
        presence: PresenceTracker,
        room_feeds: RoomFeeds,
        inboxes: Inboxes,
        gone_after: float,
    ) -> None:
        self._store, self._tasks, self._rooms, self._presence = store, tasks, rooms, presence
        self._room_feeds, self._inboxes = room_feeds, inboxes
        self._renew_after = gone_after / 4
        self._visited: set[str] = set()
        self._stored_at: dict[str, float] = {}
        self._bots: Counter[tuple[str, int]] = Counter()
        self._stored_bots: dict[str, int] = {}
        self._bots_stored_at = 0.0
        tasks.repeat(self._store_for_the_lobby, min(1, self._renew_after))

    def note(self, room: Room, holder: str | None) -> None:
        """Note that somebody has read the room without a socket."""
        self._presence.note_visit(room, holder)
        self.note_arrival(room, holder)
        if _is_open(room) and holder in room.members:
            self._visited.add(room.id)

    def note_arrival(self, room: Room, holder: str | None) -> None:
        """Store that Dark has come to a game that can be forfeited, in case Light never does."""

        async def store() -> None:
            await asyncio.sleep(min(ARRIVAL_DELAY, (room.flag_at or 0) - LAST_SECONDS - self._store.now()))
            await self._rooms.change(room.id, partial(endings.note_dark, holder=holder))

        if endings.awaits_dark(room, holder):
            self._tasks.start(store(), key=("arrival", room.id))

    def with_arrival(self, room: Room) -> Room:
        """Return the room as it will be once an arrival that waits to be stored has been."""
        has_come = self._tasks.is_running(("arrival", room.id)) or 1 in self._presence.of(room.id).seats
        return replace(room, dark_came=True) if has_come else room

    @contextmanager
    def bot_online(self, bot: str) -> Iterator[None]:
        key = bot, current_client.get().origin
        self._bots[key] += 1
        try:
            yield
        finally:
            self._bots -= Counter([key])

    async def _store_for_the_lobby(self) -> None:
        await self._store_open_rooms()
        now, online = self._store.now(), dict(self._bots.keys())
        if online != self._stored_bots or (online and now - self._bots_stored_at > RENEW_BOTS_EVERY):
            gone = list(self._stored_bots.keys() - online.keys())
            await self._store.write(lobby.note_bots, online, gone, now + BOTS_LAST)
            self._stored_bots, self._bots_stored_at = online, now

    async def _store_open_rooms(self) -> None:
        """A maker counts as here on any page of the site, since each one tells them when somebody sits."""
        now, here, self._visited = self._store.now(), self._visited, set()
        for room_id, feed in self._room_feeds.watched.items():
            room = feed.latest
            if room and _is_open(room) and any(each.holder in room.members for each in feed.watchers):
                here.add(room_id)
        here.update(room.id for room in self._inboxes.watched_rooms() if _is_open(room))
        self._stored_at = {
            room_id: at for room_id, at in self._stored_at.items() if now - at < self._renew_after
        }
        if due := list(here - self._stored_at.keys()):
            await self._store.write(lobby.note_attended, due, now)
            self._stored_at |= dict.fromkeys(due, now)


class SeriesFeeds(Feeds[list[Room]]):
    """The latest game of a room's series, or none, for a player who is reading the rules or a review."""

    poll_every = 2.0

    def __init__(self, tasks: Tasks, rooms: Rooms, visits: Visits) -> None:
        super().__init__(tasks)
        self._rooms, self._visits = rooms, visits

    async def read(self, key: str) -> list[Room]:
        with suppress(NotFound, Damaged):
            room = await self._rooms.latest(await self._rooms.get(key))
            for watcher in self.watched[key].watchers:
                self._visits.note(room, watcher.holder)
            return [room]
        return []


def _is_open(room: Room) -> bool:
    return room.visibility == "open" and room.status == "waiting"
