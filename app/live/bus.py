"""Joins the processes on one PostgreSQL by LISTEN/NOTIFY. Notices only hurry what `CatchUp` would find."""

import json
import logging
import time
from typing import Any

import psycopg

from app.live.attendance import HERE, NOBODY, Attendance, Presence
from app.live.background.tasks import Tasks
from app.live.catch_up import CatchUp
from app.logs import warn_now_and_then
from app.refusals import Unavailable
from app.store import notices
from app.store.database import POSTGRES_OPTIONS
from app.store.store import Store

log = logging.getLogger("pylos.bus")

SEND_EVERY = 0.2
ALIVE_EVERY = 2.0
DEAD_AFTER = 4 * ALIVE_EVERY


class Bus:
    def __init__(self, store: Store, catch_up: CatchUp, attendance: Attendance) -> None:
        self._store, self._catch_up, self._attendance = store, catch_up, attendance
        self._heard_at: dict[str, float] = {}
        self._sent_at = 0.0
        self._recounted: set[str] = set()
        self._visited: set[tuple[str, tuple[int, ...]]] = set()
        self._roll_call_due = False

    def start(self, tasks: Tasks) -> None:
        self._attendance.listeners.append(self._note_count)
        self._attendance.on_visit = lambda room_id, seats: self._visited.add((room_id, seats))
        tasks.repeat(self._listen, 0.5)
        tasks.repeat(self._send, SEND_EVERY)

    async def say_goodbye(self) -> None:
        await self._store.write(notices.announce, "goodbye")

    def _note_count(self, process: str, room_id: str) -> None:
        if process == HERE:
            self._recounted.add(room_id)

    async def _listen(self) -> None:
        engine = self._store.engine
        _, options = engine.dialect.create_connect_args(engine.url)
        given: dict[str, Any] = {**POSTGRES_OPTIONS, **options, "application_name": notices.LISTENER}
        try:
            async with await psycopg.AsyncConnection.connect(autocommit=True, **given) as connection:
                await connection.execute(f"LISTEN {notices.CHANNEL}")
                for process in list(self._heard_at):
                    self._forget(process)
                self._roll_call_due = True
                await self._catch_up.after_a_gap()
                async for notice in connection.notifies():
                    self._hear(*json.loads(notice.payload))
        except psycopg.Error as error:
            warn_now_and_then(log, f"the listener lost the database: {error!r}")

    def _hear(self, process: str, kind: str, items: list[Any]) -> None:
        if process == notices.PROCESS:
            return
        if process not in self._heard_at and kind == "presence":
            # We may have given this one up for dead, and forgotten who is with it.
            self._roll_call_due = True
        if kind == "presence":
            self._heard_at[process] = time.monotonic()
        elif kind == "roll_call":
            self._recounted.update(self._attendance.reported_by(HERE))
        elif kind == "goodbye":
            self._forget(process)
        self._catch_up.hear(kind, items)
        for item in items:
            if kind == "presence":
                self._attendance.report(
                    process, item[0], Presence(frozenset(item[1]), item[2], frozenset(item[3]))
                )
            elif kind == "visited":
                self._attendance.saw(*item)

    def _forget(self, process: str) -> None:
        self._heard_at.pop(process, None)
        self._attendance.forget(process)

    async def _send(self) -> None:
        now = time.monotonic()
        for process in [process for process, at in self._heard_at.items() if now - at > DEAD_AFTER]:
            self._forget(process)
        if self._roll_call_due:
            await self._store.write(notices.announce, "roll_call")
            self._roll_call_due = False
        if self._visited:
            visited, self._visited = list(self._visited), set()
            await self._store.write(notices.announce, "visited", visited)
        # Even empty, this says that the process is alive.
        if self._recounted or now - self._sent_at > ALIVE_EVERY:
            recounted, self._recounted = self._recounted, set()
            here = self._attendance.reported_by(HERE)
            counts = [
                (room, list(seats), spectators, list(looking))
                for room in recounted
                for seats, spectators, looking in [here.get(room, NOBODY)]
            ]
            try:
                await self._store.write(notices.announce, "presence", counts)
            except Unavailable:
                self._recounted |= recounted
            self._sent_at = now
