"""Connecting to the database."""

import sqlite3
from pathlib import Path

from sqlalchemy import Engine, create_engine, event, make_url
from sqlalchemy.exc import ArgumentError

WAIT_FOR_LOCK = 2


class UnusableDatabase(Exception):
    """The host has to act; the message says how."""


def connect(database_url: str) -> Engine:
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        raise UnusableDatabase("PYLOS_DATABASE_URL is not a URL like sqlite:///pylos.db") from None
    if url.database in (None, "", ":memory:"):
        raise UnusableDatabase("PYLOS_DATABASE_URL must name a file, like sqlite:///pylos.db")
    Path(url.database).parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        url, hide_parameters=True, connect_args={"timeout": WAIT_FOR_LOCK, "isolation_level": "IMMEDIATE"}
    )
    event.listen(engine, "connect", _make_durable)
    return engine


def _make_durable(connection: sqlite3.Connection, _record: object) -> None:
    for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON"):
        connection.execute(f"PRAGMA {pragma}")
