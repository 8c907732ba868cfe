"""The time by which games are played: the wall clock, less all the time during which no server could serve.

Every clock is stored in this time, so one addition gives an outage back to all games at once.
"""

import asyncio
import time

from app.store import uptime
from app.store.store import Store

GRACE = 3.0


class SiteTime:
    def __init__(self, store: Store) -> None:
        self._store = store
        self._downtime = uptime.Downtime()
        self._pulsed_at = 0.0
        self._pulsing: asyncio.Task[None] | None = None

    def now(self) -> float:
        """It stands still while the database keeps a write waiting."""
        downtime, stalls = self._downtime, self._store.stalls(self._downtime.given_until)
        return time.time() - (downtime.including(stalls) if stalls else downtime).seconds

    @property
    def in_doubt(self) -> bool:
        """Whether there may have been an outage that `now` doesn't allow for yet."""
        return time.time() - self._pulsed_at > GRACE

    async def pulse(self, grace: float = GRACE) -> None:
        if not self._pulsing or self._pulsing.done():
            self._pulsing = asyncio.create_task(self._pulse(grace))
        await asyncio.shield(self._pulsing)

    async def _pulse(self, grace: float) -> None:
        now = time.time()
        stalls = self._store.stalls(self._downtime.given_until)
        self._downtime = await self._store.write(uptime.pulse, now, grace, stalls)
        self._pulsed_at = now
