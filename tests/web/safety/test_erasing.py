"""What is forgotten, removed or deleted is gone."""

import io
import re
import sqlite3
import zipfile
from contextlib import closing

from sqlalchemy import event

from app.store import wiping
from app.store.database import connect as engine_for
from tests.api import ApiTournament, ApiUser, bearer, eventually, problem, sign_in_with_cookie
from tests.server import pylos
from tests.web.safety.visitors import sign_in_as_host

RECORD = '[Light "Quillon"]\n[Dark "Marzipan"]\n\n1. 1a1 1b1'


def in_the_files(folder, *words):
    data = b"".join(path.read_bytes() for path in folder.glob("pylos.db*"))
    return [word for word in words if word.encode() in data]


def test_an_import_is_its_makers_to_download_and_delete(client):
    ada, bob = ApiUser(client), ApiUser(client)
    own, nobodys = (
        client.post("/api/records", content=RECORD, headers=each).json()["id"]
        for each in (bearer(ada.token), {})
    )
    assert [(room["id"], room["names"]) for room in ada.get("me/data").json()["rooms"]] == [
        (own, {"0": "Quillon", "1": "Marzipan"})
    ]
    assert problem(client.delete(f"/api/rooms/{own}")) == (401, "no_person")
    for user, room in ((bob, own), (ada, nobodys), (ada, ada.beats(bob).id)):
        assert problem(user.delete(f"rooms/{room}")) == (403, "not_yours")
    assert [ada.delete(f"rooms/{own}").status_code for _ in range(2)] == [204, 404]


def test_an_import_on_the_page_is_on_my_page_and_loses_its_names_with_me(server, connect):
    browser = connect(server)
    kept, deleted = (
        browser.post("/import", data={"text": RECORD}).headers["location"][3:11] for _ in range(2)
    )
    assert 'data-action="delete"' in browser.get(f"/r/{deleted}").text
    assert 'data-action="delete"' not in connect(server).get(f"/r/{deleted}").text
    assert [browser.post(f"/r/{deleted}/delete").status_code for _ in range(2)] == [303, 303]
    assert [f'data-import="{room}"' in browser.get("/me").text for room in (kept, deleted)] == [True, False]
    with zipfile.ZipFile(io.BytesIO(browser.get("/me/games.zip").content)) as archive:
        assert [b"Quillon" in archive.read(name) for name in archive.namelist()] == [True]
    browser.post("/me/forget")
    state = browser.get(f"/api/rooms/{kept}").json()
    assert ([player["name"] for player in state["players"]], state["moves"]) == (["", ""], ["1a1", "1b1"])


def test_imports_follow_a_merge_the_latest_first_and_wait_in_no_inbox(client, server, connect):
    ada, tablet = ApiUser(client), ApiUser(client)
    made = [
        client.post("/api/records", content=RECORD, headers=bearer(each.token)).json()["id"]
        for each in (tablet, ada, tablet)
    ]
    ada.beats(ApiUser(client))
    tablet.post("links/redeem", code=ada.link()["code"]).raise_for_status()
    browser = sign_in_with_cookie(connect(server), ada)
    eventually(lambda: re.findall(r'data-import="(\w+)"', browser.get("/me").text) == made[::-1])
    assert [room for room in made if room in browser.get("/").text] == []


def test_forgotten_names_and_removed_lines_leave_the_file_and_its_wal(own_server, connect):
    client, host = connect(own_server), sign_in_as_host(own_server, connect(own_server))
    gone, eve = ApiUser(client, "Zebedee"), ApiUser(client, "Stays")
    room = gone.sits_with(eve)
    room.post(0, "chat", text="quokka")
    room.post(1, "chat", text="wombat")
    gone.post(f"{ApiTournament(client, 1).path}/players", name="Zebedee")
    client.post("/api/records", content=RECORD, headers=bearer(gone.token))
    eve.post(f"people/{gone.id}/block")
    report = gone.post("reports", room=room.id, line=2).json()["id"]
    words = "Zebedee", "quokka", "wombat", "Quillon", "Stays"
    assert in_the_files(own_server.folder, *words) == list(words)
    host.post(f"/admin/reports/{report}", data={"action": "remove-line"})
    gone.delete("me")
    eventually(lambda: in_the_files(own_server.folder, *words) == ["Stays"], 60)


def test_the_command_line_wipes_with_no_server(own_server, connect):
    gone = ApiUser(connect(own_server), "Zebedee")
    gone.post("rooms").raise_for_status()
    own_server.stop()
    pylos(own_server.folder, "forget", gone.id).check_returncode()
    assert in_the_files(own_server.folder, "Zebedee") == []


def test_a_wipe_does_not_rely_on_how_sqlite_was_built(tmp_path, monkeypatch):
    with closing(sqlite3.connect(tmp_path / "pylos.db", isolation_level=None)) as database:
        database.execute("PRAGMA secure_delete=OFF")
        database.execute("CREATE TABLE people AS SELECT 'Zebedee' AS name UNION ALL SELECT 'Stays'")
        database.execute("DELETE FROM people WHERE name != 'Stays'")
    engine = engine_for(f"sqlite:///{tmp_path}/pylos.db")
    event.listen(engine, "connect", lambda own, _: own.execute("PRAGMA secure_delete=OFF"), insert=True)
    monkeypatch.setattr(wiping, "QUICK_BYTES", 0)
    with engine.connect() as connection:
        assert connection.exec_driver_sql("PRAGMA secure_delete").scalar() == 1
        outcomes = [
            (wiping.wipe(connection, is_idle), in_the_files(tmp_path, "Zebedee")) for is_idle in (False, True)
        ]
    engine.dispose()
    assert outcomes == [(False, ["Zebedee"]), (True, [])]
