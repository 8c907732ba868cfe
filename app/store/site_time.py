"""The time by which games are played: the wall clock, less all the time during which no server could serve.

Every clock is stored in this time, so one addition gives an outage back to all games at once.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable, Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from app.store.schema import uptime

# A longer gap between two records of uptime is an outage.
GRACE = 3.0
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


def record(connection: Connection, now: float, grace: float, stalls: Iterable[Span] = ()) -> Downtime:
    """Note that a server is alive, and count the `stalls` and any gap longer than `grace` as downtime."""
    row = connection.execute(_LOCKED).one()
    gaps = [(row.alive_at, now)] if row.alive_at and now - row.alive_at > grace else []
    downtime = Downtime(row.downtime, row.given_until).including([*gaps, *stalls])
    values = {"downtime": downtime.seconds, "given_until": downtime.given_until}
    connection.execute(_UPDATE, values | {"alive_at": max(now, row.alive_at)})
    return downtime


class SiteTime:
    def __init__(
        self, write: Callable[..., Awaitable[Downtime]], stalls: Callable[[float], list[Span]]
    ) -> None:
        self._write, self._stalls = write, stalls
        self._downtime = Downtime()
        self._recorded_at = 0.0
        self._recording: asyncio.Task[None] | None = None

    def now(self) -> float:
        """The time stands still while the database keeps a write waiting."""
        stalls = self._stalls(self._downtime.given_until)
        return time.time() - (self._downtime.including(stalls) if stalls else self._downtime).seconds

    async def checked_now(self) -> float:
        """The time for changing a room, which first allows for any outage that is not yet recorded."""
        if time.time() - self._recorded_at > GRACE:
            await self.record_uptime()
        return self.now()

    async def record_uptime(self, grace: float = GRACE) -> None:
        if not self._recording or self._recording.done():
            self._recording = asyncio.create_task(self._record(grace))
        await asyncio.shield(self._recording)

    async def _record(self, grace: float) -> None:
        now = time.time()
        stalls = self._stalls(self._downtime.given_until)
        self._downtime = await self._write(record, now, grace, stalls)
        self._recorded_at = now
