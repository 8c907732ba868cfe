"""The time by which games are played: the wall clock, less all the time during which no server could serve.

Every clock is stored in this time, so one addition gives an outage back to all games at once.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, Protocol

from sqlalchemy import Connection, Engine, select, update

from app.store.database import file_of, is_shared
from app.store.schema import uptime

# A longer gap between two records of uptime is an outage.
GRACE = 3.0
# Between two records, a server on SQLite only touches a file, which spares a small machine a flush a second.
RECORD_EVERY = 15.0
Span = tuple[float, float]

_LOCKED, _UPDATE = select(uptime).with_for_update(), update(uptime)


class Downtime(NamedTuple):
    seconds: float = 0
    given_until: float = 0
    """Nothing before this is counted again, however many processes report it."""

    def including(self, spans: Iterable[Span]) -> "Downtime":
        seconds, until = self
        for start, end in sorted(spans):
            seconds, until = seconds + max(0, end - max(start, until)), max(until, end)
        return Downtime(seconds, until)


def now(connection: Connection) -> float:
    """The site's time, for work inside a transaction that was not handed it."""
    return time.time() - float(connection.scalar(select(uptime.c.downtime)) or 0)


def _pulse_of(engine: Engine) -> Path | None:
    return None if is_shared(engine) else Path(f"{file_of(engine)}.alive")


def last_alive(connection: Connection, recorded_at: float) -> float:
    """A touch long after the record belongs to another database, which a backup has since replaced."""
    with suppress(OSError):
        if pulse := _pulse_of(connection.engine):
            touched_at = pulse.stat().st_mtime
            return touched_at if 0 < touched_at - recorded_at < RECORD_EVERY + GRACE else recorded_at
    return recorded_at


def record(connection: Connection, now: float, grace: float, stalls: Iterable[Span] = ()) -> Downtime:
    """Note that a server is alive, and count the `stalls` and any gap longer than `grace` as downtime."""
    row = connection.execute(_LOCKED).one()
    alive_at = last_alive(connection, row.alive_at)
    gaps = [(alive_at, now)] if alive_at and now - alive_at > grace else []
    downtime = Downtime(row.downtime, row.given_until).including([*gaps, *stalls])
    values = {"downtime": downtime.seconds, "given_until": downtime.given_until}
    connection.execute(_UPDATE, values | {"alive_at": max(now, row.alive_at)})
    return downtime


class Writes(Protocol):
    has_failed: bool

    def stalls(self, after: float) -> list[Span]: ...


class SiteTime:
    def __init__(self, engine: Engine, write: Callable[..., Awaitable[Downtime]], writer: Writes) -> None:
        self._write, self._writer, self._stalls = write, writer, writer.stalls
        self._pulse, self._downtime = _pulse_of(engine), Downtime()
        self._recorded_at = self._alive_at = 0.0
        self._recording: asyncio.Task[None] | None = None

    def now(self) -> float:
        """The time stands still while the database keeps a write waiting."""
        stalls = self._stalls(self._downtime.given_until)
        return time.time() - (self._downtime.including(stalls) if stalls else self._downtime).seconds

    async def checked_now(self) -> float:
        """The time for changing a room, which first allows for any outage that is not yet recorded."""
        if time.time() - self._alive_at > GRACE:
            await self.record_uptime()
        return self.now()

    async def keep_alive(self) -> None:
        """Call it every second. After any trouble, only a write that succeeds shows that the site is back."""
        now = time.time()
        has_trouble = self._writer.has_failed or self._stalls(self._downtime.given_until)
        is_due = not (0 <= now - self._alive_at < GRACE and now - self._recorded_at < RECORD_EVERY)
        if self._pulse and not (has_trouble or is_due):
            with suppress(OSError):
                self._pulse.touch()
                self._alive_at = now
                return
        await self.record_uptime()

    async def record_uptime(self, grace: float = GRACE) -> None:
        if not self._recording or self._recording.done():
            self._recording = asyncio.create_task(self._record(grace))
        await asyncio.shield(self._recording)

    async def _record(self, grace: float) -> None:
        now = time.time()
        stalls = self._stalls(self._downtime.given_until)
        self._downtime = await self._write(record, now, grace, stalls)
        self._recorded_at = self._alive_at = now
