"""Whom each device acts for, and seeing people through a merge or their removal."""

import asyncio
import logging
import time
from collections.abc import Iterable
from contextlib import suppress
from functools import partial

from sqlalchemy import Connection

from app.live.background.chores import Chores
from app.live.hall import Hall
from app.live.topics import Topic, Topics
from app.people.codes import new_person_id
from app.people.devices import Device
from app.people.person import Person
from app.refusals import Damaged, NotFound
from app.rooms import endings
from app.store import desks, devices, handovers

log = logging.getLogger("pylos.people")

NOTE_USE_EVERY = 3600
RESUME_EVERY = 10.0
MOST_RECENT = 50_000


class People:
    def __init__(self, hall: Hall, topics: Topics, chores: Chores) -> None:
        self._hall, self._topics, self._chores = hall, topics, chores
        self.recent: dict[str, Person] = {}
        """By device, for moves alone. A notice drops a device that changes."""
        self._changes = 0
        self._handing_over = asyncio.Lock()

    async def owner(self, device: Device, with_desk: bool = False) -> tuple[Person | None, desks.Rows]:
        """In one read, since each costs a page a tenth of its time."""

        def read(connection: Connection) -> tuple[Person, Device, desks.Rows] | None:
            if not (found := devices.owner(connection, device.hash)):
                return None
            return *found, desks.read(connection, [found[0].id])[found[0].id] if with_desk else []

        changes = self._changes
        if not (found := await self._hall.store.read(read)):
            self.recent.pop(device.hash, None)
            return None, []
        person, stored, rows = found
        if len(self.recent) >= MOST_RECENT:
            self.recent.clear()
        if changes == self._changes:
            self.recent[device.hash] = person
        if time.time() - stored.seen_at > NOTE_USE_EVERY or (device.label and not stored.label):
            self._chores.start(self._hall.store.write(devices.note_use, device, person.id, self._hall.now()))
        return person, rows

    async def enrol(self, device: Device, name: str, bot: bool = False) -> Person:
        return await self._hall.store.write(
            devices.enrol, device, Person(new_person_id(), name, bot), self._hall.now()
        )

    def devices_changed(self, hashes: Iterable[str]) -> None:
        self._changes += 1
        for device in hashes:
            self.recent.pop(device, None)
            for watcher in self._topics.watchers(Topic("device", device)):
                watcher.is_dismissed = True
                watcher.woken.set()

    async def forget(self, person: str) -> None:
        await self._hall.store.write(handovers.forget, person)
        log.info("a person is being forgotten")
        await self.see_through(person)

    async def see_through(self, *holders: str) -> None:
        """The handovers of these, or all that are left."""
        for holder, heir in await self._hall.store.read(handovers.pending):
            if holders and holder not in holders:
                continue
            for room_id in [] if heir else await self._hall.store.read(desks.unfinished, holder):
                with suppress(NotFound, Damaged):
                    await self._hall.change(room_id, partial(endings.withdraw, person=holder))
            while await self._go_on(holder):
                pass

    async def _go_on(self, holder: str) -> bool:
        # One step at a time for all of them, so that a move shares its commit with at most one.
        async with self._handing_over:
            return await self._hall.store.write(handovers.go_on, holder)
