"""What a person does to themselves and to others: settings, blocks, puzzles and being forgotten."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

from app.dates import today
from app.live.inboxes import Inboxes
from app.live.rooms import Rooms
from app.refusals import Conflict, Damaged, Malformed, NotFound
from app.rooms import challenges, endings
from app.store import handovers, inboxes, people, puzzles, rivals
from app.store.store import Store
from app.study.collection import daily
from app.text import Text

log = logging.getLogger("pylos.people")


class People:
    def __init__(self, store: Store, rooms: Rooms, inboxes: Inboxes) -> None:
        self._store, self._rooms, self._inboxes = store, rooms, inboxes
        self._handing_over = asyncio.Lock()

    async def change(self, person: str, **columns: object) -> None:
        await self._store.write(people.change, person, **columns)

    async def block(self, person: str, other_id: str) -> None:
        """Challenges that wait between the two are called off."""
        other = await self._store.read(people.fetch, other_id)
        if other.id == person:
            raise Malformed("bad_block", Text("You can't block yourself."))
        await self._store.write(rivals.block, person, other.id)
        for room in challenges.between((await self._inboxes.read(person)).rooms.values(), other.id):
            with suppress(Conflict):
                await self._rooms.change(room.id, partial(endings.abort, holder=person))

    async def unblock(self, person: str, other_id: str) -> None:
        await self._store.write(rivals.unblock, person, (await self._store.read(people.fetch, other_id)).id)

    async def record_attempt(self, person: str, puzzle: str, solved: bool) -> None:
        day = today()
        daily_of = day if daily(day).id == puzzle else None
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
                    await self._rooms.change(room_id, partial(endings.withdraw, person=holder))
            while await self._step(holder):
                pass

    async def _step(self, holder: str) -> bool:
        # Steps run one at a time, so that a move shares its commit with at most one.
        async with self._handing_over:
            return await self._store.write(handovers.step, holder, await self._store.time.checked_now())
