"""The one row that says when a server was last alive, and for how long in all none could serve."""

import time
from collections.abc import Iterable
from typing import NamedTuple

from sqlalchemy import Connection, select, update

from app.store.schema import uptime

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
    values = {
        "alive_at": max(now, row.alive_at),
        "downtime": downtime.seconds,
        "given_until": downtime.given_until,
    }
    connection.execute(_UPDATE, values)
    return downtime
