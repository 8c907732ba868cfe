"""Backups of a SQLite file: making one, keeping the last days', and putting one back."""

import logging
import os
import re
import shutil
import sqlite3
import sys
import tempfile
import time
from contextlib import closing, suppress
from datetime import date
from pathlib import Path
from typing import NamedTuple

from app.paths import command
from app.rooms.clock import DAY
from app.store.database import DamagedFile, UnusableDatabase, check_is_not_empty, is_damage, is_sound

log = logging.getLogger("pylos.store")

_EARLY_BY = 600
"""Daily backups are not exactly a day apart, and one must not stay a day longer for that."""


class Backup(NamedTuple):
    made_at: float
    path: Path

    def __str__(self) -> str:
        return f"{self.path}, from {time.strftime('%Y-%m-%d %H:%M', time.localtime(self.made_at))}"


def back_up(database: Path, target: Path) -> None:
    """Write one checked snapshot, which appears whole or not at all, and which only its owner can read."""
    if target.exists():
        raise FileExistsError(f"{target} already exists, and a backup overwrites nothing.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {target.parent}")
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=target.parent) as folder:
        _checked_copy(database, draft := Path(folder, "draft"))
        draft.rename(target)


def _checked_copy(source: Path, draft: Path) -> None:
    check_is_not_empty(source)
    draft.touch(0o600)
    try:
        with closing(sqlite3.connect(source)) as original, closing(sqlite3.connect(draft)) as copy:
            original.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            if not is_sound(copy, "integrity_check"):
                raise DamagedFile(f"{source} is damaged, so nothing was written.")
            if not copy.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone():
                raise UnusableDatabase(f"{source} is not a database of Pylos.")
    except sqlite3.DatabaseError as error:
        if is_damage(error):
            raise DamagedFile(f"{source} is damaged ({error}), so nothing was written.") from None
        raise
    with draft.open("r+b") as file:
        os.fsync(file.fileno())


def _unused(folder: Path, stem: str) -> Path:
    """Name a file after the present second, or a later one if that is taken."""
    at = time.time()
    while (path := folder / f"{stem}-{time.strftime('%Y-%m-%d-%H%M%S', time.localtime(at))}.db").exists():
        at += 1
    return path


class Backups:
    """Those that the server makes by itself. It knows them by their names, and leaves other files alone."""

    def __init__(self, database: Path, folder: Path | None, days: float) -> None:
        self.database, self.days = database, days
        self.folder = (folder or database.parent / "backups").resolve()
        self._name = re.compile(re.escape(database.stem) + r"-\d{4}-\d\d-\d\d-\d{6}\.db")

    def all(self) -> list[Backup]:
        paths = [path for path in self.folder.glob("*.db") if self._name.fullmatch(path.name)]
        found = []
        for path in paths:
            with suppress(FileNotFoundError):
                if (status := path.stat()).st_size:
                    found.append(Backup(status.st_mtime, path))
        return sorted(found)

    def last(self) -> Backup | None:
        return max(self.all(), default=None)

    def is_due(self) -> bool:
        return bool(self.days) and all(date.fromtimestamp(at) != date.today() for at, _ in self.all())

    def make(self) -> Path:
        self.folder.mkdir(0o700, parents=True, exist_ok=True)
        for draft in self.folder.glob(".draft-*"):
            with suppress(FileNotFoundError):
                if draft.stat().st_mtime < time.time() - DAY / 2:  # A killed server has left it.
                    shutil.rmtree(draft, ignore_errors=True)
        back_up(self.database, target := _unused(self.folder, self.database.stem))
        return target

    def drop_the_old(self, newest: Path) -> None:
        for made_at, path in self.all():
            if path != newest and made_at < time.time() - self.days * DAY + _EARLY_BY:
                path.unlink(missing_ok=True)
                log.info("deleted the old backup %s", path)

    def set_aside(self) -> Backup | None:
        """A new database must not push out the backups of a lost one. Return the last of those."""
        kept = [
            Backup(made_at, path.rename(path.with_stem(f"{path.stem}-of-a-lost-file")))
            for made_at, path in self.all()
        ]
        return max(kept, default=None)

    def way_back(self, last: Backup | None = None) -> str:
        """Say what the host can do about a file that is damaged, empty or gone."""
        if last := last or self.last():
            return (
                f"The last good backup is {last}. "
                f'To put it back, stop the server and run: {command()} restore "{last.path}"'
            )
        return f"There is no backup in {self.folder}. If you have one, run: {command()} restore FILE"


def about_backups(backups: Backups | None) -> str:
    if not backups:
        return "Pylos makes no backups of PostgreSQL: use pg_dump."
    if not backups.days:
        return "Backups are off, since PYLOS_BACKUP_DAYS is 0."
    if last := backups.last():
        return f"The last backup is {last}."
    return f"There is no backup yet. On each day with something to keep, one goes to {backups.folder}"


def move_away(database: Path) -> Path:
    """The latest moves are in the WAL, which SQLite finds by the file's name, and drops if that is gone."""
    kept = _unused(database.parent, f"{database.stem}-replaced")
    for suffix in ("", "-wal", "-shm"):
        with suppress(FileNotFoundError):
            Path(f"{database}{suffix}").rename(f"{kept}{suffix}")
    return kept


def restore(backup: Path, database: Path) -> Path | None:
    """Return where the former database is now. No server may be using it."""
    with tempfile.TemporaryDirectory(prefix=".draft-", dir=database.parent) as folder:
        _checked_copy(backup, draft := Path(folder, "draft"))
        if sys.platform != "win32" and os.geteuid() == 0:  # After `sudo`, the server must still get in.
            owner = (database if database.exists() else database.parent).stat()
            os.chown(draft, owner.st_uid, owner.st_gid)
        kept = move_away(database)
        draft.rename(database)
    if not kept.exists():
        return None
    with suppress(sqlite3.Error), closing(sqlite3.connect(kept)) as former:
        former.execute("PRAGMA journal_mode=DELETE")
    return kept
