"""Looking after a SQLite file: the daily backup, and noticing damage."""

import asyncio
import logging
import sqlite3
import time
from contextlib import closing, suppress

from app.live.tasks import Tasks
from app.logs import warn_now_and_then
from app.refusals import Unavailable
from app.store import activity
from app.store.backup import Backups
from app.store.database import DamagedFile, is_sound
from app.store.store import Store

log = logging.getLogger("pylos.store")

LOOK_EVERY, RETRY_AFTER, WAIT_FOR_A_CHECK = 60.0, 900.0, 2.0
QUICK_BYTES, AT_THE_STOP = 20_000_000, 0.7
REST = 100
"""After a check, the next waits this many times as long as it took."""


class Safekeeping:
    def __init__(self, store: Store, tasks: Tasks, backups: Backups | None) -> None:
        self._store, self._tasks, self.backups = store, tasks, backups
        self.failure: str | None = None
        """Why the last backup was not made."""
        self._check_at = self._retry_at = 0.0
        if backups:
            tasks.start(self.damage())
            tasks.repeat(lambda: self._back_up_if_due(backups), LOOK_EVERY)

    def known_damage(self) -> str | None:
        """Say what is wrong and what to do, also in the log."""
        if not (self.backups and self._store.is_damaged):
            return None
        damage = f"{self.backups.database} is damaged. {self.backups.way_back()}"
        warn_now_and_then(log, damage, logging.ERROR)
        return damage

    async def damage(self) -> str | None:
        """Check the file, unless that was done lately. Requests see only the few pages that they read."""
        if self.backups and not self._store.is_damaged and time.monotonic() >= self._check_at:
            checking = self._tasks.start(self._check(self.backups), key="check-the-file")
            await asyncio.wait([checking], timeout=WAIT_FOR_A_CHECK)
        return self.known_damage()

    async def _check(self, backups: Backups) -> None:
        def passes() -> bool:
            # A connection of its own has no cached pages.
            with closing(sqlite3.connect(f"{backups.database.as_uri()}?mode=rw", uri=True)) as connection:
                return is_sound(connection, "quick_check")

        started = time.monotonic()
        with suppress(sqlite3.OperationalError):  # A lock or a full disk is no damage.
            if not await asyncio.to_thread(passes):
                self._found_damage()
        self._check_at = (now := time.monotonic()) + REST * (now - started)

    def _found_damage(self) -> None:
        self._store.is_damaged = True
        self.known_damage()

    async def close(self) -> None:
        """A laptop's first evening may be shorter than the wait for a backup."""
        with suppress(TimeoutError, OSError):
            if self.backups and self.backups.database.stat().st_size < QUICK_BYTES:
                await asyncio.wait_for(self._back_up_if_due(self.backups), AT_THE_STOP)

    async def _back_up_if_due(self, backups: Backups) -> None:
        """A site with nothing in it is not backed up, or it would push out the backups of a lost file."""
        if self.known_damage() or time.monotonic() < self._retry_at or not backups.is_due():
            return
        with suppress(Unavailable):
            if await self._store.read(activity.is_empty):
                return
        try:
            made = await asyncio.to_thread(backups.make)
            await asyncio.to_thread(backups.drop_the_old, made)
        except DamagedFile:
            self._found_damage()
        except (OSError, sqlite3.Error) as error:
            self._retry_at = time.monotonic() + RETRY_AFTER
            self.failure = f"The backup to {backups.folder} failed: {error}."
            log.error("%s", self.failure)
        else:
            self.failure = None
            log.info("backed up to %s", made)
