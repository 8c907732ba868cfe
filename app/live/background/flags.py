"""Flags fall by themselves, with no page open."""

import asyncio
from contextlib import suppress

from app.live.rooms import Rooms
from app.refusals import Damaged, NotFound
from app.rooms.changes import unchanged
from app.store import queries
from app.store.store import Store

# Thousands of deadlines can fall together, and requests must pass between them.
AT_ONCE = 25


async def let_flags_fall(store: Store, rooms: Rooms) -> None:
    skipped: set[str] = set()

    async def let_fall(room_id: str) -> None:
        with suppress(NotFound, Damaged):
            if (await rooms.change(room_id, unchanged)).result:
                return
        skipped.add(room_id)

    while due := await store.read(queries.out_of_time, store.now(), skipped, AT_ONCE):
        await asyncio.gather(*map(let_fall, due))
