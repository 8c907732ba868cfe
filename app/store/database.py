"""Connecting to SQLite or PostgreSQL."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal

from sqlalchemy import URL, Connection, Engine, Table, create_engine, event, make_url
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.ext.compiler import compiles
from sqlalchemy.sql.compiler import SQLCompiler
from sqlalchemy.sql.functions import FunctionElement

WAIT_FOR_LOCK = 2
POSTGRES_OPTIONS = {
    "client_encoding": "utf8",
    "connect_timeout": 3,
    "keepalives_idle": 10,
    "keepalives_interval": 3,
    "tcp_user_timeout": 10_000,
}
_ONE_ROOMS_FAULT = ("55P03", "40P01")  # PostgreSQL's codes for a lock timeout and a deadlock


class UnusableDatabase(Exception):
    """The host has to act, and the message says how."""


class DamagedFile(UnusableDatabase):
    pass


def connect(database_url: str, create: bool = True) -> Engine:
    try:
        url = make_url(database_url)
    except (ArgumentError, ValueError):
        raise UnusableDatabase(
            "PYLOS_DATABASE_URL is not a URL like sqlite:///pylos.db, or sqlite:////full/path.db"
        ) from None
    if url.drivername in ("sqlite", "sqlite+pysqlite"):
        return _sqlite(url, create)
    if url.drivername in ("postgresql+psycopg", "postgresql", "postgres"):
        return _postgres(url.set(drivername="postgresql+psycopg"))
    raise UnusableDatabase("PYLOS_DATABASE_URL must start with sqlite:/// or postgresql+psycopg://")


def for_reading(engine: Engine) -> Engine:
    """On PostgreSQL reads have their own autocommit connections, which saves two round trips of three."""
    return _postgres(engine.url, "AUTOCOMMIT") if is_shared(engine) else engine


def is_shared(engine: Engine) -> bool:
    """Whether other processes may be serving the same rooms."""
    return engine.dialect.name == "postgresql"


def upsert(connection: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """Make an insert that takes an ON CONFLICT clause."""
    return postgresql.insert(table) if is_shared(connection.engine) else sqlite.insert(table)


def is_an_outage(error: Exception) -> bool:
    """Whether every write would fail alike, so that trying them one by one would only waste time."""
    return (
        isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", None) not in _ONE_ROOMS_FAULT
    )


class in_lock_order(FunctionElement[str]):
    """Sorts ids as Python does, whatever the database's collation, so that rows are locked in one order."""

    inherit_cache = True


@compiles(in_lock_order)
def _with_a_collation(element: in_lock_order, compiler: SQLCompiler, **options: Any) -> str:
    collation = '"C"' if compiler.dialect.name == "postgresql" else "BINARY"
    return f"{compiler.process(element.clauses, **options)} COLLATE {collation}"


def is_a_deadlock(error: Exception) -> bool:
    return isinstance(error, OperationalError) and getattr(error.orig, "sqlstate", None) == "40P01"


def is_a_lost_connection(error: Exception) -> bool:
    """Whether a pooled connection had gone, as after a restart. Trying again gets a new one."""
    return isinstance(error, DBAPIError) and error.connection_invalidated


def sqlite_code(error: BaseException) -> int | None:
    code: int | None = getattr(getattr(error, "orig", error), "sqlite_errorcode", None)
    return code and code & 0xFF


def is_damage(error: BaseException) -> bool:
    return sqlite_code(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


def is_sound(connection: sqlite3.Connection, check: Literal["quick_check", "integrity_check"]) -> bool:
    try:
        return bool(connection.execute(f"PRAGMA {check}(1)").fetchall() == [("ok",)])
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            return False
        raise


def check_is_not_empty(file: Path) -> None:
    """SQLite would take it for a new database, but it is what a failed copy or a full disk leaves."""
    if file.is_file() and not file.stat().st_size:
        raise DamagedFile(f"{file} is empty: it has 0 bytes.")


def name_of(engine: Engine) -> str:
    if is_shared(engine):
        return f"the PostgreSQL database {engine.url.database or ''}".strip()
    return str(file_of(engine))


def file_of(engine: Engine) -> Path:
    return Path(engine.url.database or "").resolve()


@contextmanager
def exclusive_use(engine: Engine, advice: str) -> Iterator[None]:
    """Keep a second server off a SQLite file, since the two could not tell each other of moves."""
    if is_shared(engine):
        yield
        return
    # SQLite's own lock works on every system, and goes with the process however that ends.
    with closing(
        sqlite3.connect(f"{file_of(engine)}.lock", timeout=WAIT_FOR_LOCK, isolation_level=None)
    ) as lock:
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if sqlite_code(error) != sqlite3.SQLITE_BUSY:
                raise
            raise UnusableDatabase(f"another server is already using {file_of(engine)}. {advice}") from None
        yield


def _sqlite(url: URL, create: bool) -> Engine:
    if not url.database or url.database == ":memory:":
        raise UnusableDatabase("PYLOS_DATABASE_URL must name a file, like sqlite:///pylos.db")
    path = Path(url.database).expanduser()
    url = url.set(database=str(path))
    if not create and not path.is_file():
        raise UnusableDatabase(
            f"there is no database at {path.resolve()}. Set PYLOS_DATABASE_URL as for the server."
        )
    path.parent.mkdir(parents=True, exist_ok=True)
    engine = create_engine(
        url, hide_parameters=True, connect_args={"timeout": WAIT_FOR_LOCK, "isolation_level": "IMMEDIATE"}
    )

    @event.listens_for(engine, "connect")
    def make_durable(connection: sqlite3.Connection, _record: object) -> None:
        # Without `fullfsync`, macOS leaves a flush in the drive's cache.
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON"):
            connection.execute(f"PRAGMA {pragma}")
        connection.execute("PRAGMA secure_delete=ON")  # Only some builds of SQLite have it on.

    return engine


def _postgres(url: URL, isolation_level: str | None = None) -> Engine:
    try:
        engine = create_engine(
            url, hide_parameters=True, isolation_level=isolation_level, connect_args=POSTGRES_OPTIONS
        )
    except ImportError:
        raise UnusableDatabase("PostgreSQL needs psycopg: install Pylos with its `postgres` extra.") from None

    @event.listens_for(engine, "connect")
    def never_wait_long(connection: Any, _record: object) -> None:
        connection.execute(f"SET lock_timeout = '{WAIT_FOR_LOCK}s'")
        # A process that froze in mid-write must not hold its rooms against the others.
        connection.execute("SET idle_in_transaction_session_timeout = '10s'")
        connection.commit()

    return engine
