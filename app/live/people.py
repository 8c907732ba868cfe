"""Whom each device acts for, and seeing people through a merge or their removal."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.live.background.tasks import Tasks
from app.live.rooms import Rooms
from app.live.topics import Topic, Topics
from app.people.codes import new_person_id
from app.people.devices import Device
from app.people.person import Person
from app.refusals import Damaged, NotFound
from app.rooms import endings
from app.store import inboxes, devices, handovers

log = logging.getLogger("pylos.people")

NOTE_USE_EVERY = 3600
RESUME_EVERY = 10.0
MOST_RECENT = 50_000


class People:
    def __init__(self, rooms: Rooms, topics: Topics, tasks: Tasks) -> None:
        self._rooms, self._topics, self._tasks = rooms, topics, tasks
        self.recent: dict[str, Person] = {}
        """By device, for moves alone. A notice drops a device that changes."""
        self._changes = 0
        self._handing_over = asyncio.Lock()

    async def owner(self, device: Device, with_desk: bool = False) -> tuple[Person | None, inboxes.Rows]:
        """In one read, since each costs a page a tenth of its time."""

        def read(connection: Connection) -> tuple[Person, Device, inboxes.Rows] | None:
            if not (found := devices.owner(connection, device.hash)):
                return None
            return *found, inboxes.read(connection, [found[0].id])[found[0].id] if with_desk else []

        changes = self._changes
        if not (found := await self._rooms.store.read(read)):
            self.recent.pop(device.hash, None)
            return None, []
        person, stored, rows = found
        if len(self.recent) >= MOST_RECENT:
            self.recent.clear()
        if changes == self._changes:
            self.recent[device.hash] = person
        if time.time() - stored.seen_at > NOTE_USE_EVERY or (device.label and not stored.label):
            self._tasks.start(self._rooms.store.write(devices.note_use, device, person.id, self._rooms.now()))
        return person, rows

    async def register(self, device: Device, name: str, bot: bool = False) -> Person:
        return await self._rooms.store.write(
            devices.register, device, Person(new_person_id(), name, bot), self._rooms.now()
        )

    def devices_changed(self, hashes: Iterable[str]) -> None:
        self._changes += 1
        for device in hashes:
            self.recent.pop(device, None)
            for watcher in self._topics.watchers(Topic("device", device)):
                watcher.is_dismissed = True
                watcher.woken.set()

    async def forget(self, person: str) -> None:
        await self._rooms.store.write(handovers.forget, person)
        log.info("a person is being forgotten")
        await self.finish_handovers(person)

    async def finish_handovers(self, *holders: str) -> None:
        """The handovers of these, or all that are left."""
        for holder, target in await self._rooms.store.read(handovers.pending):
            if holders and holder not in holders:
                continue
            for room_id in [] if target else await self._rooms.store.read(inboxes.unfinished, holder):
                with suppress(NotFound, Damaged):
                    await self._rooms.change(room_id, partial(endings.withdraw, person=holder))
            while await self._go_on(holder):
                pass

    async def _go_on(self, holder: str) -> bool:
        # One step at a time for all of them, so that a move shares its commit with at most one.
        async with self._handing_over:
            return await self._rooms.store.write(handovers.go_on, holder)
