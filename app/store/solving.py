"""The host's request to solve a game. It stays until that is done, and one process at a time holds it."""

import time
from typing import NamedTuple

from sqlalchemy import Connection, delete, select, update

from app.store.database import is_shared, upsert
from app.store.events import PROCESS
from app.store.schema import solving

LEASE = 20.0


class Solving(NamedTuple):
    size: int
    progress: str
    """The solver's latest report."""
    failure: str | None


def read(connection: Connection) -> Solving | None:
    row = connection.execute(select(solving.c.size, solving.c.progress, solving.c.failure)).first()
    return Solving(*row) if row else None


def request(connection: Connection, size: int) -> None:
    connection.execute(delete(solving).where(solving.c.failure.is_not(None)))
    row = {"id": 1, "size": size, "until": 0, "progress": ""}
    connection.execute(upsert(connection, solving).on_conflict_do_nothing(), row)


def hold(connection: Connection, progress: str) -> bool:
    """Take or renew the lease, and return whether this process has it."""
    statement = update(solving).where(solving.c.failure.is_(None))
    if is_shared(connection.engine):
        statement = statement.where((solving.c.process == PROCESS) | (solving.c.until < time.time()))
    values = {"process": PROCESS, "until": time.time() + LEASE, "progress": progress}
    return bool(connection.execute(statement.values(values)).rowcount)


def fail(connection: Connection, failure: str) -> None:
    connection.execute(update(solving).values(failure=failure))


def end(connection: Connection) -> None:
    connection.execute(delete(solving))
