"""Carrying out follow-ups: for whoever has just begun one, and in the background after a crash."""

import asyncio
from contextlib import suppress
from functools import partial

from app.fairness import SERVER, current_client
from app.live.rooms import Rooms
from app.refusals import Damaged, NotFound
from app.rooms import endings, handover
from app.rooms.room import Room
from app.store import bans, followups, handovers, inboxes, removals, takedowns
from app.store.followups import Followup, Kind, Step
from app.store.store import Store
from app.store.tournaments import changes

_STEPS: dict[str, Step] = {
    Kind.HANDOVER: handovers.step,
    Kind.BAN: bans.withdraw_some,
    Kind.RESET_NAME: takedowns.unname_some,
    Kind.DELETE_SERIES: removals.delete_one_of_a_series,
    Kind.DELETE_TOURNAMENT: changes.delete_some_games,
}


class Followups:
    def __init__(self, store: Store, rooms: Rooms) -> None:
        self._store, self._rooms = store, rooms
        self._stepping = asyncio.Lock()

    async def finish(self, kind: Kind | None = None, subject: str | None = None) -> None:
        """Finish those of that kind and subject, or all that are pending."""
        for followup in await self._store.read(followups.pending):
            if (
                followup.kind in _STEPS
                and kind in (None, followup.kind)
                and subject in (None, followup.subject)
            ):
                await self._finish(followup)

    async def wipe(self, may_take_long: bool) -> None:
        """One wipe serves all who have asked for one."""
        asked = [each for each in await self._store.read(followups.pending) if each.kind == Kind.WIPE]
        if asked and await self._store.wipe(may_take_long):
            await self._store.write(followups.end, asked)

    async def _finish(self, followup: Followup) -> None:
        if followup.kind == Kind.HANDOVER and not followup.target:
            for room_id in await self._store.read(inboxes.unfinished, followup.subject):
                with suppress(NotFound, Damaged):
                    await self._rooms.change(room_id, partial(_withdrawn, person=followup.subject))
        # A class shares one address, and would wait for seconds if that paid for a veteran's games.
        charged_to = current_client.set(SERVER)
        try:
            while await self._advance(followup):
                pass
        finally:
            current_client.reset(charged_to)

    async def _advance(self, followup: Followup) -> bool:
        # Steps run one at a time, so that a move shares its commit with at most one.
        async with self._stepping:
            now = await self._store.time.checked_now()
            return await self._store.write(followups.advance, followup, _STEPS[followup.kind], now)


def _withdrawn(room: Room, now: float, person: str) -> Room:
    # The name goes first, so that no notification of their leaving can give it.
    return endings.withdraw(handover.unnamed(room, person), now, person)
