import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.paths import MIGRATIONS
from app.store import schema, series
from app.store.database import UnusableDatabase, connect
from app.store.migrate import migrate
from benchmarks.old_games import as_released, old_database
from tests.store.keep_release import RELEASED

HEAD = max(path.name[:4] for path in (MIGRATIONS / "versions").glob("*.py"))


@pytest.fixture
def migrate_with(tmp_path):
    """Runs one more migration on a released database, and counts what is left."""
    shutil.copy(RELEASED / "0001.sqlite", tmp_path / "pylos.db")
    scripts = shutil.copytree(MIGRATIONS, tmp_path / "migrations")
    engine = connect(f"sqlite:///{tmp_path}/pylos.db")

    def counts():
        with closing(sqlite3.connect(tmp_path / "pylos.db")) as database:
            return [
                database.execute(f"SELECT count(*) FROM {name}").fetchone()[0]
                for name in ("rooms", "members", "chat")
            ]

    migrate(engine)
    before = counts()
    assert all(before)

    def run(*lines):
        head = f"from alembic import op\nrevision, down_revision = '9000', '{HEAD}'\ndef upgrade():\n    "
        (scripts / "versions" / "9000_next.py").write_text(head + "\n    ".join(lines))
        try:
            migrate(engine, scripts)
        finally:
            assert counts() == before
        with engine.connect() as connection:
            assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1

    yield run
    engine.dispose()


def test_rebuilding_the_rooms_keeps_their_members_and_chat(migrate_with):
    migrate_with(
        "with op.batch_alter_table('rooms', recreate='always') as rooms:",
        "    rooms.alter_column('rules', nullable=True)",
    )


def test_a_migration_that_would_orphan_rows_is_undone(migrate_with):
    with pytest.raises(UnusableDatabase, match="belong to nothing"):
        migrate_with("op.execute('DELETE FROM rooms')")


def test_the_series_of_schema_0001_are_found_and_a_dead_link_is_freed(database_url):
    links = {"AAAAAAAA": "BBBBBBBB", "BBBBBBBB": "CCCCCCCC", "CCCCCCCC": "deleted0"}
    old_database(
        database_url,
        [as_released(room, 0, "", [None, None], "finished", sequel=to) for room, to in links.items()],
    )
    engine = connect(database_url)
    migrate(engine)
    with engine.connect() as connection:
        assert [series.latest(connection, room_id) for room_id in links] == ["CCCCCCCC"] * 3
        assert series.games_of(connection, "BBBBBBBB") == list(links)
        stored = connection.execute(schema.rooms.select().order_by(schema.rooms.c.id))
        assert [json.loads(row.details)["rematch_id"] for row in stored] == ["BBBBBBBB", "CCCCCCCC", None]
    engine.dispose()
