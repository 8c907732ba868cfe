"""Whom each device acts for, and adding a device to a person or signing it out."""

import time
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from cachetools import LRUCache
from sqlalchemy import Connection

from app.live.feeds import Watcher
from app.live.followups import Followups
from app.live.people import People
from app.live.tasks import Tasks
from app.people.codes import as_issued, new_code, new_person_id
from app.people.devices import Device
from app.people.person import Blocks, Person
from app.rooms.tokens import hash_secret
from app.store import blocks, devices, former_devices, inboxes
from app.store.events import BlocksChanged, DeviceChanged, EventsMissed
from app.store.followups import Kind
from app.store.inboxes import InboxRows
from app.store.store import Store

NOTE_USE_EVERY = 3600


class Owner(NamedTuple):
    person: Person
    blocks: Blocks


class Devices:
    def __init__(self, store: Store, tasks: Tasks, people: People, followups: Followups) -> None:
        self._store, self._tasks, self._people, self._followups = store, tasks, people, followups
        self.cached: LRUCache[str, Owner] = LRUCache(10_000)
        """The owner of each recent device. Only moves use it, since its names and ratings go stale."""
        self._changes = 0
        self._watchers: dict[str, set[Watcher]] = {}
        store.events.on(DeviceChanged, self._device_changed)
        store.events.on(BlocksChanged, self._drop_the_cache)
        store.events.on(EventsMissed, self._drop_the_cache)

    async def owner(self, device: Device, with_inbox: bool = False) -> tuple[Owner | None, InboxRows | None]:
        """The inbox comes in the same read, since a second one would cost a page a tenth of its time."""

        def read(connection: Connection) -> tuple[Owner, Device, InboxRows | None] | None:
            if not (found := devices.owner(connection, device.hash)):
                return None
            person, stored = found
            rows = inboxes.read(connection, person.id) if with_inbox else None
            return Owner(person, rows.blocks if rows else blocks.of(connection, person.id)), stored, rows

        changes = self._changes
        if not (found := await self._store.read(read)):
            self.cached.pop(device.hash, None)
            return None, None
        owner, stored, rows = found
        if changes == self._changes:
            self.cached[device.hash] = owner
        if time.time() - stored.seen_at > NOTE_USE_EVERY or (device.label and not stored.label):
            self._tasks.start(self._store.write(devices.note_use, device, owner.person.id, self._store.now()))
        return owner, rows

    async def register(self, device: Device, name: str, bot: bool = False) -> Owner:
        """Make a new person, for whom the device acts. They have the blocks that follow it."""

        def register(connection: Connection, now: float) -> Owner:
            person = devices.register(connection, device, Person(new_person_id(), name, bot), now)
            return Owner(person, blocks.of(connection, person.id))

        return await self._store.write(register, self._store.now())

    async def sign_out(self, person: str, id_or_hash: str) -> bool:
        """Return whether the person has such a device."""
        for device in await self._store.read(devices.of, person):
            if id_or_hash in (device.id, device.hash):
                await self._store.write(devices.sign_out, person, device.hash)
                await self._followups.finish(Kind.HANDOVER, device.hash)
                return True
        return False

    async def carry_over(self, device: str, successor: str) -> None:
        await self._store.write(former_devices.carry_over, device, successor)

    async def issue_code(self, person: str, device: str) -> str:
        code = new_code()
        await self._store.write(devices.add_code, person, device, hash_secret(code), self._store.now())
        return code

    async def find_code(self, code: str) -> devices.Link:
        return await self._store.read(devices.find_code, hash_secret(as_issued(code)), self._store.now())

    async def join(
        self, secret: str, device: Device, merged: str | None, is_recovery: bool = False
    ) -> Person:
        """Add the device to the person of a code or a recovery link, and merge `merged` into them."""
        join, secret = (devices.recover, secret) if is_recovery else (devices.use_code, as_issued(secret))
        now = await self._store.time.checked_now()
        person = await self._store.write(join, hash_secret(secret), device, now, merged)
        if merged:
            await self._followups.finish(Kind.HANDOVER, merged)
            await self._people.call_off_blocked(person.id)
        return person

    def some_connected(self, count: int) -> frozenset[str]:
        """It knows only this process's sockets."""
        return frozenset(islice(self._watchers, count))

    @contextmanager
    def connected(self, device: str, watcher: Watcher) -> Iterator[None]:
        """Tell the watcher if its device stops acting for the same person."""
        self._watchers.setdefault(device, set()).add(watcher)
        try:
            yield
        finally:
            self._watchers[device].remove(watcher)
            if not self._watchers[device]:
                del self._watchers[device]

    def _drop_the_cache(self, _: object) -> None:
        self._changes += 1
        self.cached.clear()

    def _device_changed(self, event: DeviceChanged) -> None:
        self._changes += 1
        self.cached.pop(event.hash, None)
        for watcher in self._watchers.get(event.hash, ()):
            watcher.is_signed_out = True
            watcher.woken.set()
