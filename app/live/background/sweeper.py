"""Deleting what never came to a game, and ending the games that nobody came back to."""

import logging
from contextlib import suppress
from functools import partial

from app.live.rooms import Rooms
from app.live.tournaments import Tournaments
from app.refusals import Damaged, NotFound
from app.rooms import endings
from app.rooms.clock import DAY
from app.settings import Settings
from app.store import admin, devices, former_devices, lobby, pairing, people, queries, removals, reports
from app.store.store import Store

log = logging.getLogger("pylos.sweeper")

AT_ONCE = 200


def sweep_every(settings: Settings) -> float:
    return max(0.1, min(600, min(settings.unplayed_days, settings.abandoned_days) * DAY / 4))


async def sweep(store: Store, rooms: Rooms, tournaments: Tournaments, settings: Settings) -> None:
    now, abandoned_after = await store.time.checked_now(), settings.abandoned_days * DAY
    unplayed_since = now - settings.unplayed_days * DAY
    await _end_unplayed_rooms(store, rooms, now, unplayed_since)
    for room_id in await store.read(queries.idle_games, now - abandoned_after):
        with suppress(NotFound, Damaged):
            await rooms.change(room_id, partial(endings.abandon, after=abandoned_after))
    await tournaments.sweep(unplayed_since, now - abandoned_after)
    await store.write(devices.delete_expired_codes, now)
    await store.write(former_devices.delete_expired)
    await store.write(reports.delete_expired)
    await store.write(admin.delete_expired)
    await store.write(lobby.delete_lapsed_bots, now)
    await store.write(pairing.delete_lapsed, now - 3600)
    while count := await store.write(people.delete_idle, unplayed_since, AT_ONCE):
        log.info("deleted %d people who never played", count)


async def _end_unplayed_rooms(store: Store, rooms: Rooms, now: float, idle_since: float) -> None:
    """A challenge lapses, so that both people hear of it. Any other room is deleted."""
    unwanted = []
    for room_id, unplayed in (await store.read(removals.unplayed, idle_since)).items():
        if unplayed.kept_until > now:
            continue
        if unplayed.is_a_challenge:
            with suppress(NotFound, Damaged):
                await rooms.change(room_id, endings.lapse)
        else:
            unwanted.append(room_id)
    for start in range(0, len(unwanted), AT_ONCE):
        deleted = await store.write(
            removals.delete_unplayed, now, idle_since, unwanted[start : start + AT_ONCE]
        )
        log.info("deleted %d unplayed rooms", len(deleted))
