"""Clocks, endings, offers, chat, passes and records through JSON."""

import signal
import time

from websockets.sync.client import connect as open_socket

from tests.players import Table, bearer, eventually, problem, receive_until
from tests.rules.reference import GAMES
from tests.server import Server
from tests.web.room.test_races import at_once


def test_a_flag_falls_by_itself(client, server):
    table = Table(client, clock={"initial": [0.4, 60]})
    table.play_all("1a1 1b1")
    with open_socket(f"{server.socket_url}{table.path}/live") as socket:
        state = receive_until(socket, lambda state: state["result"])
    assert state["result"] == {"winner": 1, "reason": "time"}
    assert state["clock"] == {"initial": [0.4, 60], "increment": 0, "left": [0, 60], "running": False}


def test_a_move_that_races_the_flag_has_one_outcome(client):
    tables = [Table(client, clock={"initial": [0.0001 * 3**i, 600]}) for i in range(12)]

    def race(index):
        tables[index].play_all("1a1 1b1")
        return tables[index].post(0, "moves", move="1c1", ply=2).status_code

    statuses = at_once(12, race)
    assert set(statuses) == {200, 409}
    for table, status in zip(tables, statuses, strict=True):
        state = table.state()
        assert (status, state["ply"], state["status"]) in ((200, 3, "playing"), (409, 2, "finished"))


def test_time_during_which_the_server_was_down_is_given_back(own_server, connect):
    """The bounds come from the times measured here, so they hold however slowly the server restarts."""
    client = connect(own_server)
    short, long = (Table(client, clock={"initial": seconds}) for seconds in (3, 600))
    for table in (short, long):
        table.play_all("1a1")
    started_at = time.monotonic()
    for table in (long, short):
        table.post(1, "moves", move="1b1", ply=1).raise_for_status()
    own_server.stop(signal.SIGKILL)
    killed_at = time.monotonic()
    eventually(lambda: time.monotonic() > killed_at + 3)
    downtime = time.monotonic() - killed_at
    short.client = long.client = connect(own_server.start())

    def uptime():
        return time.monotonic() - started_at - downtime

    left = long.state()["clock"]["left"][0]
    assert 600 - uptime() <= left <= 600
    assert eventually(lambda: short.state()["result"]) == {"winner": 1, "reason": "time"}
    assert uptime() >= 3


def test_everything_around_a_game_survives_a_restart(own_server, connect):
    table = Table(connect(own_server), clock={"initial": [60, 90], "increment": 1}, name="Ada")
    table.play_all("1a1")
    table.post(0, "chat", text="hello")
    table.client.post(f"{table.path}/chat", json={"text": "psst", "name": "Eve"})
    code = table.post(1, "passes").json()["code"]
    before = table.post(0, "offers/undo").json()
    own_server.stop(signal.SIGKILL)
    client = table.client = connect(own_server.start())

    assert table.state() == before
    assert [line["text"] for line in client.get(f"{table.path}/chat").json()] == ["hello", "psst"]
    assert len(client.get(f"{table.path}/chat", headers=bearer(table.tokens[1])).json()) == 1
    table.tokens[1] = client.post(f"{table.path}/passes/redeem", json={"code": code}).json()["token"]
    undone = table.post(1, "offers/undo/accept").json()
    assert (undone["ply"], undone["undos"]) == (0, 1)


def test_tokens_hold_their_seats_in_a_rematch(client):
    table = Table(client)
    assert table.post(1, "resign").json()["result"] == {"winner": 0, "reason": "resignation"}
    table.post(1, "offers/rematch")
    replies = at_once(4, lambda _: table.post(0, "offers/rematch/accept"))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    old, table.id = table.id, table.state()["rematch"]
    table.tokens.reverse()
    assert [player["score"] for player in table.play_all("1a1 1b1")["players"]] == [0, 1]
    assert client.get(f"/r/{old}").headers["location"] == f"/r/{table.id}"
    assert client.get(f"/r/{old}?ply=0").status_code == 200


def test_a_game_is_claimed_only_from_somebody_who_has_gone(tmp_path, connect):
    with Server(tmp_path, claim_after_seconds=0.3) as server:
        table = Table(connect(server), clock={"initial": 600})
        with open_socket(f"{server.socket_url}{table.path}/live", additional_headers=bearer(table.tokens[0])):
            table.play_all("1a1 1b1")
            eventually(lambda: table.state()["clock"]["left"][0] < 599)
            assert problem(table.post(1, "claim")) == (409, "cannot_claim")
        eventually(lambda: table.post(1, "claim", result="draw").is_success)
        assert table.state()["result"] == {"winner": None, "reason": "left"}


def test_a_host_makes_a_room_without_sitting(client):
    made = client.post("/api/rooms", json={"sit": False}).json()
    path = f"/api/rooms/{made['id']}"
    assert (made["seat"], client.get(path).json()["players"]) == (None, [None, None])
    assert problem(client.post(f"{path}/abort")) == (401, "no_seat")
    assert client.post(f"{path}/abort", headers=bearer(made["token"])).json()["status"] == "finished"


def test_a_room_starts_from_moves_already_played(client):
    assert Table(client, moves=["1a1"]).play_all("1b1")["moves"] == ["1a1", "1b1"]
    refused = client.post("/api/rooms", json={"moves": ["1a1", "1a1"]})
    assert refused.json()["detail"] == "Move 2, “1a1”: 1a1 already has a sphere on it."


def test_moves_that_end_the_game_make_a_finished_room(client):
    table = Table(client, moves=GAMES[0]["moves"].split())
    assert table.state()["result"] == {"winner": 1, "reason": "apex"}
    assert problem(table.post(0, "offers/rematch")) == (409, "no_rematch")


def test_strat_o_sphere_has_no_clock(client):
    refused = client.post("/api/rooms", json={"game": "stratosphere", "clock": {"initial": 60}})
    assert problem(refused) == (422, "unknown_option")


def test_a_downloaded_record_imports_as_the_same_game(client):
    table = Table(client, size=3, rules="expert", sideways=True, name='A "B" \\ ]')
    table.play_all("1a1 1b2")
    state = table.post(0, "resign").json()
    record = client.get(f"{table.path}/record")
    assert record.headers["content-type"].startswith("text/plain")
    made = client.post("/api/records", content=record.text.encode("utf-16"))
    assert made.status_code == 201
    copy = f"/api/rooms/{made.json()['id']}"
    assert client.get(f"{copy}/record").text == record.text
    same = ("moves", "board", "result", "size", "rules", "sideways")
    assert [client.get(copy).json()[key] for key in same] == [state[key] for key in same]
    assert problem(client.post(f"{copy}/seats")) == (409, "game_over")


def test_a_record_above_the_limit_is_refused_even_in_chunks(client):
    assert client.post("/api/records", content=b"1a1".ljust(256 * 1024)).status_code == 201
    assert problem(client.post("/api/records", content=b"1a1".ljust(256 * 1024 + 1))) == (413, "too_large")
    assert problem(client.post("/api/records", content=iter([b" " * 70_000] * 4))) == (413, "too_large")
