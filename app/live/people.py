"""What a person does to themselves and to others: settings, blocks, puzzles and being forgotten."""

import asyncio
import logging
import time
from contextlib import suppress
from datetime import UTC, tzinfo
from functools import partial

from app.live.inboxes import Inboxes
from app.live.rooms import Rooms
from app.refusals import Damaged, Malformed, NotFound
from app.rooms import challenges, endings, handover
from app.rooms.room import Room
from app.rooms.tokens import hash_secret, new_secret
from app.store import handovers, inboxes, people, puzzles, rivals
from app.store.store import Store
from app.study.progress import day_of_daily
from app.text import Text

log = logging.getLogger("pylos.people")


class People:
    def __init__(self, store: Store, rooms: Rooms, inboxes: Inboxes) -> None:
        self._store, self._rooms, self._inboxes = store, rooms, inboxes
        self._handing_over = asyncio.Lock()

    async def change(self, person: str, **columns: object) -> None:
        await self._store.write(people.change, person, **columns)

    async def make_recovery_link(self, person: str) -> str:
        """Return its secret. Every earlier link stops working."""
        secret = new_secret()
        await self._store.write(people.replace_recovery, person, hash_secret(secret))
        return secret

    async def block(self, person: str, other_id: str) -> None:
        other = await self._store.read(people.fetch_merged_too, other_id)
        if other.id == person:
            raise Malformed("bad_block", Text("You can't block yourself."))
        await self._store.write(rivals.block, person, other.id)
        await self.call_off_blocked(person)

    async def call_off_blocked(self, person: str) -> None:
        """End the challenges and offers of a rematch that wait between the person and anybody blocked."""
        inbox = await self._inboxes.read(person)
        for room in inbox.rooms.values():
            if not inbox.avoided.isdisjoint(room.members):
                await self._rooms.change(room.id, partial(challenges.call_off, holder=person))

    async def unblock(self, person: str, other_id: str) -> None:
        other = await self._store.read(people.fetch_merged_too, other_id)
        await self._store.write(rivals.unblock, person, other.id)

    async def record_attempt(self, person: str, puzzle: str, solved: bool, zone: tzinfo = UTC) -> None:
        daily_of = day_of_daily(puzzle, time.time(), zone)
        await self._store.write(puzzles.record_attempt, person, puzzle, solved, daily_of)

    async def forget(self, person: str) -> None:
        await self._store.write(handovers.forget, person)
        log.info("a person is being forgotten")
        await self.finish_handovers(person)

    async def finish_handovers(self, *holders: str) -> None:
        """Finish the handovers of these holders. With none given, finish all that are pending."""
        for holder, target in await self._store.read(handovers.pending):
            if holders and holder not in holders:
                continue
            for room_id in [] if target else await self._store.read(inboxes.unfinished, holder):
                with suppress(NotFound, Damaged):
                    await self._rooms.change(room_id, partial(_withdrawn, person=holder))
            while await self._step(holder):
                pass

    async def _step(self, holder: str) -> bool:
        # Steps run one at a time, so that a move shares its commit with at most one.
        async with self._handing_over:
            return await self._store.write(handovers.step, holder, await self._store.time.checked_now())


def _withdrawn(room: Room, now: float, person: str) -> Room:
    # The name goes first, so that no notification of their leaving can give it.
    return endings.withdraw(handover.unnamed(room, person), now, person)
