"""Learning of changes that did not come through this hall: from another process, or a `pylos` command."""

from contextlib import suppress
from typing import Any

from app.live.background.tasks import Tasks
from app.live.background.push_sender import PushSender
from app.live.channels import Channels
from app.live.inboxes import Desks
from app.live.galleries import Galleries
from app.live.rooms import Rooms
from app.live.people import People
from app.refusals import NotFound
from app.store import queries

COMPARE_EVERY = 3.0


class CatchUp:
    def __init__(
        self,
        rooms: Rooms,
        channels: Channels,
        inboxes: Desks,
        people: People,
        galleries: Galleries,
        push_sender: PushSender,
        tasks: Tasks,
    ) -> None:
        self._rooms, self._channels, self._tasks = rooms, channels, tasks
        self._desks, self._people, self._galleries = inboxes, people, galleries
        self._postman = push_sender
        self._reading: set[str] = set()

    def hear(self, kind: str, items: list[Any]) -> None:
        if kind == "changed":
            for room_id, version in items:
                self._changed(room_id, version)
        elif kind == "deleted":
            for room_id in items:
                self._channels.close(room_id)
                self._desks.reread_around(room_id)
        elif kind == "desks":
            self._desks.reread(items)
        elif kind == "devices":
            self._people.devices_changed(items)
        elif kind == "tournaments":
            self._galleries.reread(items)
        elif kind == "outbox":
            self._postman.wake()

    def _changed(self, room_id: str, version: int) -> None:
        self._rooms.expect(room_id, version)
        if (room_id in self._channels or self._desks.shows(room_id)) and room_id not in self._reading:
            self._reading.add(room_id)
            self._tasks.start(self._read(room_id))

    async def compare(self) -> None:
        """Holds every watched room against the database, so that no lost notice matters for long."""
        watched = self._channels.versions()
        stored = await self._rooms.store.read(queries.versions, list(watched)) if watched else {}
        for room_id, version in watched.items():
            if room_id not in stored:
                self.hear("deleted", [room_id])
            elif stored[room_id] > version:
                self._changed(room_id, stored[room_id])

    async def after_a_gap(self) -> None:
        self._desks.reread(self._desks.watched)
        self._people.recent.clear()
        await self.compare()

    async def _read(self, room_id: str) -> None:
        try:
            with suppress(NotFound):
                # Reading publishes a room that is news to the hall; this also covers one that is not.
                room = await self._rooms.get(room_id)
                self._channels.publish(room)
                self._desks.notice(room)
        finally:
            self._reading.discard(room_id)
