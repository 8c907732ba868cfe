"""Clearing away what never came to a game, and ending what nobody came back to."""

import logging
from contextlib import suppress
from functools import partial

from app.live.rooms import Rooms
from app.live.tournaments import Tournaments
from app.refusals import Damaged, NotFound
from app.rooms import endings
from app.settings import Settings
from app.store import devices, lobby, pairing, people, queries, removals

log = logging.getLogger("pylos.sweeper")

DAY = 24 * 3600
AT_ONCE = 200


class Sweeper:
    def __init__(self, rooms: Rooms, tournaments: Tournaments, settings: Settings) -> None:
        self._rooms, self._tournaments = rooms, tournaments
        self._unplayed_after, self._abandoned_after = (
            settings.unplayed_days * DAY,
            settings.abandoned_days * DAY,
        )
        self.every = max(0.1, min(600, self._unplayed_after / 4, self._abandoned_after / 4))

    async def sweep(self) -> None:
        rooms = self._rooms
        await rooms.time.pulse()
        while deleted := await rooms.store.write(
            removals.delete_unplayed, rooms.now() - self._unplayed_after, AT_ONCE
        ):
            log.info("deleted %d unplayed rooms", len(deleted))
        for room_id in await rooms.store.read(queries.idle_games, rooms.now() - self._abandoned_after):
            with suppress(NotFound, Damaged):
                await rooms.change(room_id, partial(endings.abandon, patience=self._abandoned_after))
        await self._tournaments.sweep(rooms.now() - self._unplayed_after, rooms.now() - self._abandoned_after)
        for clear_away in (devices.delete_expired_codes, lobby.delete_lapsed_bots):
            await rooms.store.write(clear_away, rooms.now())
        await rooms.store.write(pairing.delete_lapsed, rooms.now() - 3600)
        while count := await rooms.store.write(people.delete_idle, rooms.now() - self._unplayed_after, AT_ONCE):
            log.info("deleted %d people who never played", count)
