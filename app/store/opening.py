"""Getting the database ready, and saying in one line why it can't be."""

import errno
import logging
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from sqlalchemy import Engine
from sqlalchemy.exc import DBAPIError

from app.settings import Settings
from app.store.backup import Backups, move_away
from app.store.database import (
    DamagedFile,
    UnusableDatabase,
    check_is_not_empty,
    file_of,
    is_damage,
    is_shared,
    sqlite_code,
)
from app.store.migrate import migrate, state_of

log = logging.getLogger("pylos.store")

NO_ROOM = 1_000_000


def backups_of(engine: Engine, settings: Settings) -> Backups | None:
    return None if is_shared(engine) else Backups(file_of(engine), settings.backup_dir, settings.backup_days)


def prepare(engine: Engine, backups: Backups | None) -> bool:
    """Migrate the database after a backup, and return whether it is new. Only a server does this."""
    if backups:
        check_is_not_empty(backups.database)
        if not backups.database.exists() and (wal := Path(f"{backups.database}-wal")).exists():
            kept = move_away(backups.database)
            log.warning("%s has the latest moves of a database that is gone, and is now %s-wal", wal, kept)
    try:
        state = state_of(engine)
    except DBAPIError:
        with suppress(OSError):
            if backups and not backups.database.stat().st_size:
                backups.database.unlink()  # It was made just now, and the next start would refuse it.
        raise
    copy = _before_migrating(backups) if state == "older" and backups and backups.days else None
    try:
        migrate(engine)
    except Exception:
        if copy:
            copy.unlink()  # Nothing has changed, and a service that keeps restarting would fill the disk.
        raise
    if copy:
        log.info("the database as it was before is in %s", copy)
    return state == "new"


def _before_migrating(backups: Backups) -> Path:
    try:
        return backups.make()
    except (OSError, sqlite3.Error) as error:
        raise UnusableDatabase(
            f"the database needs a migration, and can't be backed up to {backups.folder} first: {error}. "
            "Make room there, or set PYLOS_BACKUP_DIR."
        ) from None


def check_is_current(engine: Engine) -> None:
    """Any other command leaves the schema alone, since an older server may be using it."""
    if not is_shared(engine):
        check_is_not_empty(file_of(engine))
    if state_of(engine) != "current":
        raise UnusableDatabase(
            "the database is not ready for this release. Stop any older server, and run `pylos serve` first: "
            "only that migrates it."
        )


@contextmanager
def explained(backups: Backups | None) -> Iterator[None]:
    """Turn the failure of a SQLite file into what the host can do about it."""
    try:
        yield
    except (DBAPIError, sqlite3.Error, DamagedFile, OSError) as error:
        if not backups:
            raise
        file, cause = backups.database, getattr(error, "orig", error)
        if isinstance(error, DamagedFile) or is_damage(error):
            what = error if isinstance(error, DamagedFile) else f"{file} is damaged: {cause}."
            raise UnusableDatabase(f"{what} For a new site, move it away. {backups.way_back()}") from None
        is_full = sqlite_code(error) == sqlite3.SQLITE_FULL or getattr(error, "errno", 0) == errno.ENOSPC
        if is_full or shutil.disk_usage(file.parent).free < NO_ROOM:
            raise UnusableDatabase(f"the disk is full, so {file} can't be used. Make room on it.") from None
        if isinstance(error, OSError):
            raise
        hint = " Its disk may be full." if sqlite_code(error) == sqlite3.SQLITE_IOERR else ""
        raise UnusableDatabase(f"the database {file} can't be used: {cause}.{hint}") from None
