"""From the released schema 0001, on both databases."""

import re
import signal

import pytest
from alembic.script import ScriptDirectory

from app.paths import MIGRATIONS
from app.rooms.tokens import hash_secret
from benchmarks.games import random_game
from benchmarks.old_games import as_released, old_database
from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.api import bearer, eventually, game_ids_in
from tests.rules.reference import GAMES
from tests.server import Server

ADA, BOB, TABLET = "a" * 32, "b" * 32, "t" * 32


def seat(name, *secrets):
    return {"name": name, "holders": [hash_secret(secret) for secret in secrets], "score": 0, "level": None}


@pytest.fixture
def upgraded(tmp_path, database_url):
    won = random_game(0)
    pair = [seat("Ada", ADA), seat("Bob", BOB)]
    clock = {"initial": [600, 600], "increment": 0, "left": [500, 400], "since": 1000}
    code = {"code": hash_secret("pass"), "holder": hash_secret(BOB), "until": 1600}
    rooms = [
        as_released("finished", 1, " ".join(won.moves), pair[:: -1 if won.outcome.winner else 1], "finished"),
        as_released(
            "resigned", 2, "1a1 1b1", pair, "finished", ending={"winner": 0, "reason": "resignation"}
        ),
        as_released(
            "runsonxx",
            1000,
            "1a1 1b1",
            [seat("Ada", ADA, TABLET), pair[1]],
            "playing",
            clock=clock,
            passes=[code],
            said=1,
        ),
        as_released("hostedxx", 1000, "", [None, None], "waiting", host=hash_secret(ADA)),
        as_released("damagedx", 1, "", pair, "finished") | {"details": "{"},
    ]
    old_database(
        database_url,
        rooms,
        alive_at=1010,
        chat=[{"room_id": "runsonxx", "number": 1, "seat": 0, "name": "Ada", "text": "hi"}],
    )
    with Server(tmp_path, database_url=database_url) as server:
        yield server


def test_each_cookie_becomes_a_person_with_its_history_and_loses_nothing(upgraded, connect):
    client, (ada, bob, tablet) = (
        connect(upgraded),
        (connect(upgraded, cookies={"pylos_visitor": s}) for s in (ADA, BOB, TABLET)),
    )
    state = client.get("/api/rooms/runsonxx").json()
    ada_id, bob_id = (player["id"] for player in state["players"])
    assert (state["clock"]["running"], state["clock"]["left"][0]) == (True, pytest.approx(490, abs=8))
    assert client.get("/api/rooms/runsonxx/chat", headers=bearer(BOB)).json()[0]["text"] == "hi"
    assert (
        game_ids_in(ada.get("/me").text)
        == game_ids_in(bob.get(f"/p/{ada_id}").text)
        == ["runsonxx", "resigned", "finished"]
    )
    assert re.findall(r"<dd>(\d+)</dd>", ada.get("/me").text) == ["2", "0", "0"]
    assert game_ids_in(ada.get("/").text) == ["runsonxx", "hostedxx"]
    assert "All your games: you 0 – 2 Ada" in bob.get("/r/runsonxx").text
    assert game_ids_in(tablet.get("/me").text) == ["runsonxx"]
    assert client.get(f"/api/people/{ada_id}/games").json()["games"] == []
    assert client.get(f"/api/people/{bob_id}").json()["name"] == "Bob"
    assert ada.post(f"/p/{bob_id}/challenge").status_code == 303
    assert client.post("/api/rooms/runsonxx/passes/redeem", json={"code": "pass"}).json()["seats"] == [1]

    tablet.post("/r/runsonxx/move", data={"ply": 2, "undos": 0, "taps": "1c1"})
    moved = client.post("/api/rooms/runsonxx/moves", json={"move": "1d1", "ply": 3}, headers=bearer(BOB))
    assert (moved.status_code, client.get("/api/me", headers=bearer(BOB)).status_code) == (200, 401)
    ada.post("/r/hostedxx/command", data={"command": "abort"})
    assert client.get("/api/rooms/hostedxx").json()["status"] == "finished"
    ada.post("/me/not-you")
    assert client.post("/api/rooms/runsonxx/resign", headers=bearer(ADA)).status_code == 401
    bob.post("/me/forget")
    assert [player["name"] for player in client.get("/api/rooms/resigned").json()["players"]] == ["Ada", ""]


def test_the_migration_finds_the_winner_that_the_rules_do():
    winner_of = ScriptDirectory(str(MIGRATIONS)).get_revision("0003").module._winner_on_the_board
    games = [random_game(seed) for seed in range(200)]
    games += [
        History.of(game_of(row["game"], row["size"], row["rules"], row["sideways"]), row["moves"].split())
        for row in GAMES
        if row["game"] == "pylos"
    ]
    games.append(History.of(game_of(), "1a1 1d4 1a2 1d3 1b1 1c4".split() + ["1b2x1b2", "1c3x1c3"] * 2))
    finished = [game for game in games if game.outcome]
    assert {game.outcome.reason for game in finished} >= {"apex", "no_moves", "repetition"}
    for game in finished:
        assert winner_of(list(game.moves), game.game.setup.size) == game.outcome.winner


@pytest.mark.slow
def test_a_migration_that_is_killed_half_way_runs_again(tmp_path, database_url, connect):
    moves = " ".join(random_game(0).moves)
    rooms = [
        as_released(f"{n:08}", n, moves, [seat("Ada", ADA), seat("", str(n))], "finished")
        for n in range(8000)
    ]
    old_database(database_url, rooms)
    server = Server(tmp_path, database_url=database_url)
    server.launch()
    eventually(lambda: "giving games to their players, 0 of 8000" in server.log.read_text(), 60)
    server.stop(signal.SIGKILL)
    assert "migrated" not in server.log.read_text()
    with server:
        html = connect(server, cookies={"pylos_visitor": ADA}).get("/me").text
        assert sum(map(int, re.findall(r"<dd>(\d+)</dd>", html))) == 8000
