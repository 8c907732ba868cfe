import json
import shutil
import sqlite3
from contextlib import closing

import pytest

from app.paths import MIGRATIONS
from app.people.codes import new_token
from app.rooms.tokens import hash_secret
from tests.api import bearer
from tests.server import Server
from tests.store.keep_release import RELEASED, person_snapshot, room_snapshot


def lost(old, new, path=""):
    """Where `new` no longer says what `old` said. A later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        # 0005.json has a null `days` in clocks with an increment. No release sends that field for them.
        new = {"days": None} | new if path.endswith(".clock") else new
        return [
            loss
            for key, value in old.items()
            for loss in (lost(value, new[key], f"{path}.{key}") if key in new else [f"{path}.{key} is gone"])
        ]
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [loss for at, value in enumerate(old) for loss in lost(value, new[at], f"{path}[{at}]")]
    return [] if old == new else [f"{path} was {old!r}, and is {new!r}"]


def test_a_loss_is_named():
    old = {"moves": ["1a1"], "result": None, "clock": {"days": 14}}
    assert lost(old, old | {"more": 1}) == []
    assert lost(old, {"moves": ["1b1"], "clock": {}}) == [
        ".moves[0] was '1a1', and is '1b1'",
        ".result is gone",
        ".clock.days was 14, and is None",
    ]


@pytest.mark.parametrize("schema", sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("*.py")))
def test_a_database_of_each_schema_opens_whole(schema, tmp_path, connect):
    shutil.copy(RELEASED / f"{schema}.sqlite", tmp_path / "pylos.db")
    expected = json.loads((RELEASED / f"{schema}.json").read_text("utf-8"))
    with Server(tmp_path) as server:
        client = connect(server)
        for room, seen in expected["rooms"].items():
            assert lost(seen, room_snapshot(client, room), room) == []
            assert client.get(f"/r/{room}?ply=0").status_code == 200
            copy = client.post("/api/records", content=seen["record"]).json()["id"]
            assert client.get(f"/api/rooms/{copy}").json()["moves"] == seen["state"]["moves"]
        for token, theirs in expected.get("people", {}).items():
            assert lost(theirs, person_snapshot(client, token)) == []
        for tournament, state in expected.get("tournaments", {}).items():
            assert lost(state, client.get(f"/api/tournaments/{tournament}").json()) == []
        room, token, move = expected["next_move"].values()
        body = {"move": move, "ply": expected["rooms"][room]["state"]["ply"]}
        assert client.post(f"/api/rooms/{room}/moves", json=body, headers=bearer(token)).status_code == 200


@pytest.mark.parametrize("was_over", [False, True])
def test_only_a_tournament_that_was_over_keeps_the_old_tie_breaks(tmp_path, connect, was_over):
    shutil.copy(RELEASED / "0005.sqlite", tmp_path / "pylos.db")
    ((tournament, state),) = json.loads((RELEASED / "0005.json").read_text("utf-8"))["tournaments"].items()
    with closing(sqlite3.connect(tmp_path / "pylos.db")) as database, database:
        details = json.loads(database.execute("SELECT details FROM tournaments").fetchone()[0])
        database.execute("UPDATE tournaments SET details = ?", [json.dumps(details | {"is_over": was_over})])
        token = new_token()
        database.execute("INSERT INTO devices VALUES (?, ?, '', 0)", [hash_secret(token), details["host"]])
    with Server(tmp_path) as server:
        path = f"/api/tournaments/{tournament}/players/player-4/name"
        players = connect(server).post(path, json={"name": "Oak"}, headers=bearer(token)).json()["players"]
    before, after = (
        {each["id"]: each["tie_breaks"] for each in listed} for listed in (state["players"], players)
    )
    assert (before == after) == was_over
