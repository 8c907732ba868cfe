import logging

from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import Connection, Engine

from app.paths import MIGRATIONS
from app.store.database import UnusableDatabase, is_shared

log = logging.getLogger("pylos.store")
_MIGRATION_LOCK = int.from_bytes(b"pylos")


def migrate(engine: Engine) -> None:
    config = Config()
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    known = [script.revision for script in ScriptDirectory.from_config(config).walk_revisions()]
    with engine.begin() as connection:
        _lock(connection)
        revision = MigrationContext.configure(connection).get_current_revision()
        if revision is not None and revision not in known:
            raise UnusableDatabase(
                f"the database is from a newer release of Pylos: its schema is {revision!r}, "
                f"and this release knows up to {known[0]!r}. Upgrade Pylos, or restore a backup."
            )
        if revision != known[0]:
            config.attributes["connection"] = connection
            command.upgrade(config, "head")
            log.info("migrated the database from schema %s to %s", revision or "none", known[0])


def _lock(connection: Connection) -> None:
    """So that a migration is whole or absent, and of processes that start together only one runs it."""
    if is_shared(connection.engine):
        connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
        connection.exec_driver_sql(f"SELECT pg_advisory_xact_lock({_MIGRATION_LOCK})")
    else:
        connection.exec_driver_sql("BEGIN IMMEDIATE")
