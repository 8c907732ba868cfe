"""Carries events between the processes on one PostgreSQL, by LISTEN and NOTIFY.

A lost event only delays things: a write checks the stored version, and feeds compare with the database.
"""

import asyncio
import logging
import time
from contextlib import suppress
from typing import Any

import psycopg

from app.live.presence import PresenceTracker
from app.live.tasks import Tasks
from app.logs import warn_now_and_then
from app.refusals import Unavailable
from app.store import events
from app.store.database import POSTGRES_OPTIONS
from app.store.events import PROCESS, Event, EventsMissed, PlayerSeen, PresenceChanged, ProcessChanged
from app.store.store import Store

log = logging.getLogger("pylos.bus")

SEND_EVERY, ALIVE_EVERY = 0.2, 2.0
DEAD_AFTER = 4 * ALIVE_EVERY


class Bus:
    """A transaction sends its own events. Presence has no transaction, so it is sent from here."""

    def __init__(self, store: Store, tasks: Tasks, presence: PresenceTracker) -> None:
        self._store, self._presence = store, presence
        self._heard_at: dict[str, float] = {}
        self._unsent: dict[object, Event] = {}
        tasks.repeat(self._listen, 0.5)
        self._sending = tasks.repeat(self._send, ALIVE_EVERY, SEND_EVERY)
        store.events.on(PresenceChanged, self._forward)
        store.events.on(PlayerSeen, self._forward)
        store.events.on(ProcessChanged, self._process_changed)

    async def say_goodbye(self) -> None:
        with suppress(Unavailable, TimeoutError):
            goodbye = ProcessChanged(PROCESS, "stopped")
            await asyncio.wait_for(self._store.write(events.notify_others, [goodbye]), 0.2)

    async def _listen(self) -> None:
        engine = self._store.engine
        _, options = engine.dialect.create_connect_args(engine.url)
        given: dict[str, Any] = {**POSTGRES_OPTIONS, **options, "application_name": events.LISTENER}
        try:
            async with await psycopg.AsyncConnection.connect(autocommit=True, **given) as connection:
                await connection.execute(f"LISTEN {events.CHANNEL}")
                for process in list(self._heard_at):
                    self._forget(process)
                self._forward(ProcessChanged(PROCESS, "listening"))
                self._store.events.deliver(EventsMissed())
                async for notice in connection.notifies():
                    self._store.events.deliver(*events.from_payload(notice.payload))
        except psycopg.Error as error:
            warn_now_and_then(log, f"the listener lost the database: {error!r}")

    def _forward(self, event: PresenceChanged | PlayerSeen | ProcessChanged) -> None:
        if event.process == PROCESS:
            # A later count of the same room replaces an earlier one.
            self._unsent[event.id if isinstance(event, PresenceChanged) else event] = event
            self._sending.trigger()

    def _process_changed(self, event: ProcessChanged) -> None:
        if event.state == "stopped":
            self._forget(event.process)
            return
        if event.state == "listening":
            for report in self._presence.reports_of(PROCESS):
                self._forward(report)
        if event.process not in self._heard_at:  # We may have given it up for dead, with its spectators.
            self._forward(ProcessChanged(PROCESS, "listening"))
        self._heard_at[event.process] = time.monotonic()

    def _forget(self, process: str) -> None:
        self._heard_at.pop(process, None)
        self._presence.forget(process)

    async def _send(self) -> None:
        for process, at in list(self._heard_at.items()):
            if time.monotonic() - at > DEAD_AFTER:
                self._forget(process)
        unsent, self._unsent = self._unsent, {}
        try:
            await self._store.write(
                events.notify_others, [ProcessChanged(PROCESS, "alive"), *unsent.values()]
            )
        except Unavailable:
            self._unsent = unsent | self._unsent
            raise
