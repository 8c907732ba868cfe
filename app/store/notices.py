"""What processes on one PostgreSQL tell each other. A notice is delivered only if its transaction commits."""

import json
import secrets
from collections.abc import Iterable, Sequence
from typing import Any, cast

from sqlalchemy import Connection, func, select

from app.store.database import is_shared

CHANNEL = "pylos"
LISTENER = "pylos-listener"
PROCESS = secrets.token_hex(6)
# A payload must stay under 8,000 bytes, and an item is under 70.
_ITEMS_AT_ONCE = 110

Notice = tuple[str, list[Any]]


def announce(connection: Connection, kind: str, items: Sequence[object] = ()) -> None:
    if not is_shared(connection.engine):
        return
    for start in range(0, len(items) or 1, _ITEMS_AT_ONCE):
        payload = json.dumps([PROCESS, kind, items[start : start + _ITEMS_AT_ONCE]], separators=(",", ":"))
        connection.execute(select(func.pg_notify(CHANNEL, payload)))


def tell(connection: Connection, kind: str, items: Iterable[object]) -> None:
    """Announces it to this process too."""
    if items := list(items):
        told(connection).append((kind, items))
        announce(connection, kind, items)


def told(connection: Connection) -> list[Notice]:
    return cast(list[Notice], connection.info.setdefault("told", []))


def others_are_serving(connection: Connection) -> bool:
    """Ask before listening oneself."""
    listeners = (
        "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() "
        f"AND application_name = '{LISTENER}'"
    )
    return is_shared(connection.engine) and connection.exec_driver_sql(listeners).first() is not None
