"""The games are safe by default: backups, restoring, and files that are empty, damaged or on a full disk."""

import os
import shutil
import signal
import sqlite3
import subprocess
import time
from contextlib import closing

import pytest

from app.rooms.clock import DAY
from tests.api import ApiRoom, eventually, problem
from tests.server import PYLOS, Server, environment, has_ended, pylos
from tests.store.keep_release import RELEASED
from tests.web.safety.visitors import sign_in_as_host


def ask(file, query):
    with closing(sqlite3.connect(file)) as database:
        return database.execute(query).fetchone()[0]


def backups_in(folder):
    return sorted((folder / "backups").glob("*.db"))


def aged(file, days):
    os.utime(file, (time.time() - days * DAY,) * 2)
    return file


def zero(file, table):
    page = ask(file, f"SELECT rootpage FROM sqlite_master WHERE name = '{table}'")
    with file.open("r+b") as opened:
        opened.seek((page - 1) * 4096)
        opened.write(bytes(4096))


@pytest.fixture
def folder(tmp_path):
    """Holds a database of the present schema, with games."""
    shutil.copy(max(RELEASED.glob("*.sqlite")), tmp_path / "pylos.db")
    return tmp_path


def backed_up(folder):
    with Server(folder) as server:
        eventually(lambda: "backed up to" in server.log.read_text())
    return backups_in(folder)[-1]


def test_a_new_site_says_so_and_is_not_backed_up(own_server, connect):
    assert (
        f"This is a new, empty site. Its games will be kept in {own_server.database}"
        in own_server.output.read_text()
    )
    assert not backups_in(own_server.folder)
    page = sign_in_as_host(own_server, connect(own_server)).get("/admin/server").text
    assert "new, empty site" in page
    assert str(own_server.database) in page


def test_there_is_one_private_backup_a_day_and_only_old_ones_of_its_own_go(folder, connect):
    first = backed_up(folder)
    assert (first.stat().st_mode & 0o777, first.parent.stat().st_mode & 0o777) == (0o600, 0o700)
    games = ask(first, "SELECT count(*) FROM rooms WHERE status IN ('playing', 'finished')")
    with Server(folder, backup_days=3) as server:
        client = connect(server)
        assert "deleted after 3 days" in client.get("/privacy").text
        for told in (server.output.read_text(), sign_in_as_host(server, client).get("/admin/server").text):
            assert f"{games} games are kept in" in told
            assert f"The last backup is {first}" in told
    assert backups_in(folder) == [first]

    old = aged(shutil.copy(first, first.with_name("pylos-2020-01-01-000000.db")), 8)
    kept = [aged(shutil.copy(first, first.with_name("mine.db")), 99), aged(first, 6)]
    newest = backed_up(folder)
    assert (backups_in(folder), old.exists()) == ([*kept, newest], False)


def test_a_migration_is_backed_up_first_and_only_a_server_migrates(tmp_path):
    database = shutil.copy(RELEASED / "0008.sqlite", tmp_path / "pylos.db")
    for command in (["admin"], ["ban", "somebody"], ["delete", "AAAAAAAA"], ["forget", "somebody"]):
        assert "run `pylos serve` first" in pylos(tmp_path, *command).stderr
    assert pylos(tmp_path, "backup", "copy.db").returncode == 0
    (tmp_path / "blocked").touch()
    assert "can't be backed up" in pylos(tmp_path, "serve", "--port", "0", backup_dir="blocked/in").stderr
    assert ask(database, "SELECT * FROM alembic_version") == "0008"
    with Server(tmp_path):
        assert ask(database, "SELECT * FROM alembic_version") != "0008"
    assert [ask(each, "SELECT * FROM alembic_version") for each in backups_in(tmp_path)] == ["0008"]


def test_restoring_keeps_what_was_there_with_its_latest_moves(folder, connect):
    backup = backed_up(folder)
    with Server(folder) as server:
        room = ApiRoom(connect(server))
        room.play_all("1a1")
        assert "Stop it first" in pylos(folder, "restore", str(backup)).stderr
        server.stop(signal.SIGKILL)
        (folder / "notes.db").write_text("my notes" * 100)
        (folder / "empty.db").touch()
        for bad, cause in (
            ("notes", "damaged"),
            ("empty", "0 bytes"),
            ("none", "no file"),
            ("pylos", "itself"),
        ):
            assert cause in pylos(folder, "restore", f"{bad}.db").stderr
        done = pylos(folder, "restore", backup.name)
        (kept,) = folder.glob("pylos-replaced*")
        assert str(kept) in done.stdout
        assert ask(kept, f"SELECT moves FROM rooms WHERE id = '{room.id}'") == "1a1"
        assert connect(server.start()).get(room.path).status_code == 404


def test_an_empty_file_is_refused_and_a_lost_ones_backups_stay(folder, connect):
    backup = backed_up(folder)
    (folder / "pylos.db").write_bytes(b"")
    for command in (["serve", "--port", "0"], ["admin"], ["backup", "copy.db"]):
        done = pylos(folder, *command)
        assert (done.returncode, done.stderr.count("\n"), "0 bytes" in done.stderr) == (1, 1, True)
    assert ((folder / "pylos.db").stat().st_size, (folder / "copy.db").exists()) == (0, False)
    (folder / "pylos.db").unlink()
    with Server(folder) as server:
        (kept,) = backups_in(folder)
        assert f"Did you expect games? The last good backup is {kept}" in server.output.read_text()
        assert kept.stem.startswith(backup.stem)
        aged(kept, 30)
        ApiRoom(connect(server))
        server.stop(signal.SIGHUP)
    assert (len(backups_in(folder)), kept.exists(), (folder / "pylos.db-wal").exists()) == (2, True, False)


def test_damage_is_told_everywhere_with_the_last_good_backup_which_stays(folder, connect):
    backup, room = aged(backed_up(folder), 30), ask(folder / "pylos.db", "SELECT id FROM rooms")
    zero(folder / "pylos.db", "rooms")
    with Server(folder) as server:
        client = connect(server)
        assert problem(client.get("/healthz")) == (503, "database_damaged")
        assert "Your game is safe" not in client.get(f"/r/{room}").text
        page = sign_in_as_host(server, client).get("/admin", follow_redirects=True).text
        for told in (page, server.log.read_text()):
            assert f"is damaged. The last good backup is {backup}" in told
    assert backups_in(folder) == [backup]
    assert "damaged" in pylos(folder, "backup", "copy.db").stderr
    assert pylos(folder, "restore", str(backup)).returncode == 0
    with Server(folder) as server:
        assert connect(server).get("/healthz").is_success


def test_damage_under_a_running_server_is_noticed(folder, connect):
    with Server(folder) as server:
        client = connect(server)
        assert client.get("/healthz").is_success
        zero(server.database, "dailies")
        eventually(lambda: client.get("/healthz").status_code == 503, 60)


@pytest.mark.slow
@pytest.mark.parametrize(
    "table", ["alembic_version", "uptime", "people", "push_key", "allowed_words", "chat"]
)
def test_whichever_table_is_damaged_the_host_is_told_plainly(folder, connect, table):
    zero(folder / "pylos.db", table)
    server = Server(folder)
    server.launch()
    try:
        eventually(lambda: "is damaged" in server.log.read_text())
        if server.output.read_text():
            server.wait_for_address()
            assert connect(server).get("/healthz").status_code == 503
        else:
            eventually(lambda: has_ended(server.process))
            assert server.log.read_text().count("\n") == 1
    finally:
        server.__exit__()


@pytest.mark.slow
@pytest.mark.parametrize("has_games", [False, True])
def test_a_full_disk_at_the_start_is_one_line_and_spoils_nothing(folder, has_games):
    if not shutil.which("unshare") or subprocess.run(["unshare", "-rm", "true"]).returncode:
        pytest.skip("a small disk can't be mounted here")
    (disk := folder / "disk").mkdir()
    script = f"""mount -t tmpfs -o size=1m disk disk; {"cp pylos.db disk;" if has_games else ""}
        cat /dev/zero >disk/filler 2>/dev/null
        timeout 60 {PYLOS} serve --port 0; find disk -name pylos.db -empty"""
    done = subprocess.run(
        ["unshare", "-rm", "sh", "-c", script],
        cwd=folder,
        env=environment(disk),
        capture_output=True,
        text=True,
    )
    assert done.stdout == ""
    assert done.stderr == f"pylos: the disk is full, so {disk}/pylos.db can't be used. Make room on it.\n"
