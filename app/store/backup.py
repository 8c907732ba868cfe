import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from sqlalchemy import Engine

from app.store.database import UnusableDatabase, file_of, is_shared


def back_up(engine: Engine, target: Path) -> None:
    """Write one consistent snapshot to a single file, which appears whole or not at all."""
    if is_shared(engine):
        raise UnusableDatabase("this command copies SQLite databases. For PostgreSQL, use pg_dump.")
    if target.exists():
        raise FileExistsError(f"{target} already exists, and a backup overwrites nothing.")
    if not target.parent.is_dir():
        raise FileNotFoundError(f"there is no folder {target.parent}")
    with tempfile.TemporaryDirectory(dir=target.parent) as folder:
        draft = Path(folder) / "backup.db"
        with closing(sqlite3.connect(file_of(engine))) as live, closing(sqlite3.connect(draft)) as copy:
            live.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise UnusableDatabase(f"{file_of(engine)} is damaged, so no backup was written.")
        with draft.open("r+b") as file:
            os.fsync(file.fileno())
        draft.rename(target)
