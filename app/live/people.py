"""What a person does to themselves and to others: settings, blocks, puzzles and being forgotten."""

import logging
import time
from collections.abc import Callable
from datetime import UTC, tzinfo
from functools import partial

from app.live.followups import Followups
from app.live.inboxes import Inboxes
from app.live.rooms import Rooms
from app.people.progress import Progress
from app.rooms import challenges
from app.rooms.tokens import hash_secret, new_secret
from app.store import blocks, handovers, people, puzzles
from app.store.followups import Kind
from app.store.store import Store
from app.study.progress import day_of_daily
from pylos.refusals import Malformed
from pylos.text import Text

log = logging.getLogger("pylos.people")


class People:
    def __init__(self, store: Store, rooms: Rooms, inboxes: Inboxes, followups: Followups) -> None:
        self._store, self._rooms, self._inboxes = store, rooms, inboxes
        self._followups = followups

    async def change(self, person: str, **columns: object) -> None:
        await self._store.write(people.change, person, **columns)

    async def make_recovery_link(self, person: str) -> str:
        """Return its secret. Every earlier link stops working."""
        secret = new_secret()
        await self._store.write(people.replace_recovery, person, hash_secret(secret))
        return secret

    async def block(self, person: str, other_id: str, name: str | None = None) -> None:
        """`name` is the one by which they know the other, if that is not the one on the other's page."""
        other = await self._store.read(people.fetch_merged_too, other_id)
        if other.id == person:
            raise Malformed("bad_block", Text("You can't block yourself."))
        known_as = name if name is not None else "" if other.is_banned else other.name
        await self._store.write(blocks.block, person, other.id, known_as)
        await self.call_off_blocked(person)

    async def call_off_blocked(self, person: str) -> None:
        """End the challenges and offers of a rematch that wait between the person and anybody blocked."""
        inbox = await self._inboxes.read(person)
        for room in inbox.rooms.values():
            if not inbox.blocks.avoided.isdisjoint(room.members):
                await self._rooms.change(room.id, partial(challenges.call_off, holder=person))

    async def unblock(self, person: str, other_id: str) -> None:
        other = await self._store.read(people.fetch_merged_too, other_id)
        await self.lift_a_block(person, other.id)

    async def lift_a_block(self, person: str, id_or_handle: str) -> None:
        await self._store.write(blocks.unblock, person, id_or_handle)

    async def record_attempt(self, person: str, puzzle: str, solved: bool, zone: tzinfo = UTC) -> None:
        daily_of = day_of_daily(puzzle, time.time(), zone)
        await self._store.write(puzzles.record_attempt, person, puzzle, solved, daily_of)

    async def change_progress(self, person: str, step: Callable[[Progress], Progress]) -> None:
        await self._store.write(people.change_progress, person, step)

    async def forget(self, person: str) -> None:
        await self._store.write(handovers.forget, person)
        log.info("a person is being forgotten")
        await self._followups.finish(Kind.HANDOVER, person)
