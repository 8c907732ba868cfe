import logging
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Literal

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from app.paths import MIGRATIONS
from app.store.database import UnusableDatabase, is_shared

log = logging.getLogger("pylos.store")
_MIGRATION_LOCK = int.from_bytes(b"pylos")


def _configured(scripts: Path) -> tuple[Config, list[str]]:
    """Also return the schemas that this release knows, the newest first."""
    config = Config()
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    return config, [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]


def _schema_of(connection: Connection, known: list[str]) -> str | None:
    revision = MigrationContext.configure(connection).get_current_revision()
    if revision is not None and revision not in known:
        raise UnusableDatabase(
            f"the database is from a newer release of Pylos: its schema is {revision!r}, "
            f"and this release knows up to {known[0]!r}. Upgrade Pylos, or restore a backup."
        )
    return revision


def state_of(engine: Engine) -> Literal["new", "older", "current"]:
    _, known = _configured(MIGRATIONS)
    with engine.connect() as connection:
        schema = _schema_of(connection, known)
    return "new" if schema is None else "current" if schema == known[0] else "older"


def migrate(engine: Engine, scripts: Path = MIGRATIONS) -> None:
    config, known = _configured(scripts)
    with engine.connect() as connection, _without_cascades(connection), connection.begin():
        _lock(connection)
        _check_encoding(connection)
        if (revision := _schema_of(connection, known)) != known[0]:
            orphans = _orphans(connection)
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            if _orphans(connection) > orphans:
                raise UnusableDatabase(
                    "the migration would leave rows that belong to nothing, and was undone."
                )
            log.info("migrated the database from schema %s to %s", revision or "none", known[0])


@contextmanager
def _without_cascades(connection: Connection) -> Iterator[None]:
    """SQLite alters a table by copying it, and dropping the old one would delete all that refers to it."""
    if is_shared(connection.engine):
        yield
        return
    # The pragma does nothing inside a transaction.
    connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
    connection.commit()
    try:
        yield
    finally:
        connection.exec_driver_sql("PRAGMA foreign_keys=ON")
        connection.commit()


def _orphans(connection: Connection) -> int:
    if is_shared(connection.engine):
        return 0
    return len(connection.exec_driver_sql("PRAGMA foreign_key_check").all())


def _check_encoding(connection: Connection) -> None:
    if is_shared(connection.engine):
        encoding = connection.exec_driver_sql("SHOW server_encoding").scalar()
        if encoding != "UTF8":
            raise UnusableDatabase(
                f"the database's encoding is {encoding}, and names and chat need UTF-8. Make one with "
                "`createdb --encoding=UTF8 --template=template0`, and move any games over with pg_dump."
            )


def _lock(connection: Connection) -> None:
    """Make a migration atomic, and let only one of the processes that start together run it."""
    if is_shared(connection.engine):
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
