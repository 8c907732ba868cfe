import json
import shutil

import pytest

from app.paths import MIGRATIONS
from tests.players import bearer
from tests.server import Server
from tests.store.keep_release import RELEASED, what_is_seen, what_is_theirs


def within(old, new):
    """A later release may add fields."""
    if isinstance(old, dict) and isinstance(new, dict):
        return all(key in new and within(value, new[key]) for key, value in old.items())
    if isinstance(old, list) and isinstance(new, list):
        return len(old) == len(new) and all(map(within, old, new))
    return old == new


@pytest.mark.parametrize("schema", sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("*.py")))
def test_a_database_of_each_schema_opens_whole(schema, tmp_path, connect):
    shutil.copy(RELEASED / f"{schema}.sqlite", tmp_path / "pylos.db")
    expected = json.loads((RELEASED / f"{schema}.json").read_text("utf-8"))
    with Server(tmp_path) as server:
        client = connect(server)
        for room, seen in expected["rooms"].items():
            assert within(seen, what_is_seen(client, room)), room
            assert client.get(f"/r/{room}?ply=0").status_code == 200
            copy = client.post("/api/records", content=seen["record"]).json()["id"]
            assert client.get(f"/api/rooms/{copy}").json()["moves"] == seen["state"]["moves"]
        for token, theirs in expected.get("people", {}).items():
            assert within(theirs, what_is_theirs(client, token))
        for tournament, state in expected.get("tournaments", {}).items():
            assert within(state, client.get(f"/api/tournaments/{tournament}").json())
        room, token, move = expected["next_move"].values()
        body = {"move": move, "ply": expected["rooms"][room]["state"]["ply"]}
        assert client.post(f"/api/rooms/{room}/moves", json=body, headers=bearer(token)).status_code == 200
