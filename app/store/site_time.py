"""The time by which games are played: the wall clock, less all the time during which no server could serve.

Every clock is stored in this time, so one addition gives an outage back to all games at once.
"""

import asyncio
import time
from collections.abc import Awaitable, Callable

from app.store import uptime

# A longer gap between two records of uptime is an outage.
GRACE = 3.0


class SiteTime:
    def __init__(
        self, write: Callable[..., Awaitable[uptime.Downtime]], stalls: Callable[[float], list[uptime.Span]]
    ) -> None:
        self._write, self._stalls = write, stalls
        self._downtime = uptime.Downtime()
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
        self._downtime = await self._write(uptime.record, now, grace, stalls)
        self._recorded_at = now
