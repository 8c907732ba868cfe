import json
import shutil
import sqlite3
from contextlib import ExitStack, closing

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, text

from app.paths import MIGRATIONS
from app.people.codes import new_token
from app.rooms.terms import for_a_tournament
from app.rooms.tokens import hash_secret
from app.store.database import connect as engine_for
from app.store.rows import read_details
from tests.api import bearer, ids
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


@pytest.fixture
def upgraded(tmp_path, database_url, connect):
    """Serves a released database, and returns a client and what its release said."""
    with ExitStack() as stack:

        def upgraded(schema, change=lambda database: None):
            copy = shutil.copy(RELEASED / f"{schema}.sqlite", tmp_path / "pylos.db")
            with closing(sqlite3.connect(copy)) as database, database:
                change(database)
            if not database_url.startswith("sqlite"):
                move_to_postgres(copy, schema, database_url)
            server = stack.enter_context(Server(tmp_path, database_url=database_url))
            return connect(server), json.loads((RELEASED / f"{schema}.json").read_text("utf-8"))

        yield upgraded


def move_to_postgres(file, schema, url):
    source, target, config, tables = engine_for(f"sqlite:///{file}"), engine_for(url), Config(), MetaData()
    config.set_main_option("script_location", str(MIGRATIONS))
    with source.connect() as old, target.begin() as new:
        config.attributes["connection"] = new
        command.upgrade(config, schema)
        tables.reflect(new)
        for table in tables.sorted_tables:
            new.execute(table.delete())
            rows = [dict(row) for row in old.execute(table.select()).mappings()]
            if rows and table.name != "admin_log":
                new.execute(table.insert(), rows)
    source.dispose()
    target.dispose()


def stored(url, query, **values):
    engine = engine_for(url)
    with engine.begin() as connection:
        result = connection.execute(text(query), values)
        rows = result.all() if result.returns_rows else None
    engine.dispose()
    return rows


def token_of(url, person):
    token = new_token()
    row = {"hash": hash_secret(token), "person": person}
    stored(url, "INSERT INTO devices (hash, person, label, seen_at) VALUES (:hash, :person, '', 0)", **row)
    return bearer(token)


def host_of(url, tournament):
    ((details,),) = stored(url, "SELECT details FROM tournaments WHERE id = :id", id=tournament)
    return token_of(url, json.loads(details)["host"])


@pytest.mark.parametrize("schema", sorted(path.name[:4] for path in (MIGRATIONS / "versions").glob("*.py")))
def test_a_database_of_each_schema_opens_whole(schema, upgraded, database_url):
    client, expected = upgraded(schema)
    hosts = {each: host_of(database_url, each) for each in expected.get("tournaments", ())}
    for room, seen in expected["rooms"].items():
        state = seen["state"]
        if schema < "0009" and state["visibility"] == "listed":
            state["visibility"] = "unlisted"
        is_a_pupils = isinstance(seen["chat"], dict)
        asker = next(iter(hosts.values())) if is_a_pupils and schema < "0009" else {}
        now = room_snapshot(client, room) | {"state": client.get(f"/api/rooms/{room}", headers=asker).json()}
        if not is_a_pupils and schema < "0009":  # Anybody could read the players' lines too.
            lines = stored(
                database_url, "SELECT number, seat, name, text FROM chat WHERE room_id = :id", id=room
            )
            assert sorted(lines) == [tuple(line.values())[:4] for line in seen["chat"]]
            seen["chat"] = [line for line in seen["chat"] if line["seat"] is None]
        assert lost(seen, now, room) == []
        assert client.get(f"/r/{room}?ply=0").status_code == 200
        copy = client.post("/api/records", content=seen["record"]).json()["id"]
        assert client.get(f"/api/rooms/{copy}").json()["moves"] == state["moves"]
    for token, theirs in expected.get("people", {}).items():
        assert lost(theirs, person_snapshot(client, token)) == []
    for tournament, state in expected.get("tournaments", {}).items():
        assert (
            lost(state, client.get(f"/api/tournaments/{tournament}", headers=hosts[tournament]).json()) == []
        )
    room, token, move = expected["next_move"].values()
    body = {"move": move, "ply": expected["rooms"][room]["state"]["ply"]}
    assert client.post(f"/api/rooms/{room}/moves", json=body, headers=bearer(token)).status_code == 200
    assert client.get(f"/api/rooms/{room}/chat", headers=bearer(token)).json()[0]["text"] == "hello"


@pytest.mark.parametrize("was_over", [False, True])
def test_only_a_tournament_that_was_over_keeps_the_old_tie_breaks(upgraded, database_url, was_over):
    def end(database):
        database.execute(
            "UPDATE tournaments SET details = json_set(details, '$.is_over', json(?))", [json.dumps(was_over)]
        )

    client, expected = upgraded("0005", end)
    ((tournament, state),) = expected["tournaments"].items()
    path, host = f"/api/tournaments/{tournament}/players/player-4/name", host_of(database_url, tournament)
    players = client.post(path, json={"name": "Oak"}, headers=host).json()["players"]
    before, after = (
        {each["id"]: each["tie_breaks"] for each in listed} for listed in (state["players"], players)
    )
    assert (before == after) == was_over


def test_a_tournament_game_of_schema_0005_keeps_its_terms(upgraded, database_url):
    upgraded("0005")
    rooms = stored(database_url, "SELECT details FROM rooms JOIN matches ON room_id = id")
    for terms in (read_details(details)["terms"] for (details,) in rooms):
        assert terms == for_a_tournament(terms.tournament, False, 3600, "phrases")
    assert len(rooms) == 3


def test_only_open_rooms_and_play_now_stay_public_after_schema_0008(upgraded, database_url):
    paired = []

    def change(database):
        paired.extend(
            database.execute("SELECT id FROM rooms WHERE json_extract(details, '$.terms.rated')").fetchone()
        )
        database.execute(
            "UPDATE rooms SET details = json_set(details, '$.terms.first_move', 30) WHERE id = ?", paired
        )
        database.execute("UPDATE people SET options = 'size=3&open=True&unlisted=True' WHERE name = 'Ada'")

    client, expected = upgraded("0008", change)
    public = stored(database_url, "SELECT visibility, id FROM rooms WHERE visibility != 'unlisted'")
    assert sorted(public)[0] == ("listed", *paired)
    assert [visibility for visibility, _ in sorted(public)] == ["listed", "open"]
    token, ada = next(iter(expected["people"].items()))
    assert ids(client.get(f"/api/people/{ada['me']['id']}/games").json()["games"]) == paired
    data = client.get("/api/me/data", headers=bearer(token)).json()
    assert (data["people"][0]["options"], data["blocks"], data["reports"][0]["reason"]) == (
        "size=3",
        [{"name": ""}],
        "rude",
    )
