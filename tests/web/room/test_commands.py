"""Clocks, endings, offers, chat, passes and records through JSON."""

import signal
import time

from websockets.sync.client import connect as open_socket

from tests.api import ApiRoom, ApiUser, bearer, eventually, problem, receive_until
from tests.rules.reference import GAMES
from tests.server import Server
from tests.web.room.test_races import at_once


def test_a_flag_falls_by_itself(client, server):
    room = ApiRoom(client, clock={"initial": [0.4, 60]})
    room.play_all("1a1 1b1")
    with open_socket(f"{server.socket_url}{room.path}/live") as socket:
        state = receive_until(socket, lambda state: state["result"])
    assert state["result"] == {"winner": 1, "reason": "time"}
    assert state["clock"] == {"initial": [0.4, 60], "increment": 0, "left": [0, 60], "running": False}


def test_a_move_that_races_the_flag_has_one_outcome(client):
    tables = [ApiRoom(client, clock={"initial": [0.0001 * 3**i, 600]}) for i in range(12)]

    def race(index):
        tables[index].play_all("1a1 1b1")
        return tables[index].post(0, "moves", move="1c1", ply=2).status_code

    statuses = at_once(12, race)
    assert set(statuses) == {200, 409}
    for room, status in zip(tables, statuses, strict=True):
        state = room.state()
        assert (status, state["ply"], state["status"]) in ((200, 3, "playing"), (409, 2, "finished"))


def test_time_during_which_the_server_was_down_is_given_back(own_server, connect):
    """The bounds come from the times measured here, so they hold however slowly the server restarts."""
    client = connect(own_server)
    short, long = (ApiRoom(client, clock={"initial": seconds}) for seconds in (3, 600))
    for room in (short, long):
        room.play_all("1a1")
    started_at = time.monotonic()
    for room in (long, short):
        room.post(1, "moves", move="1b1", ply=1).raise_for_status()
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
    room = ApiRoom(connect(own_server), clock={"initial": [60, 90], "increment": 1}, name="Ada")
    room.play_all("1a1")
    room.post(0, "chat", text="hello")
    ApiUser(room.client, "Eve").post(f"rooms/{room.id}/chat", text="psst")
    code = room.post(1, "passes").json()["code"]
    before = room.post(0, "offers/undo").json()
    own_server.stop(signal.SIGKILL)
    client = room.client = connect(own_server.start())

    assert room.state() == before
    assert [line["text"] for line in client.get(f"{room.path}/chat").json()] == ["psst"]
    assert room.lines(1) == ["hello"]
    room.tokens[1] = client.post(f"{room.path}/passes/redeem", json={"code": code}).json()["token"]
    undone = room.post(1, "offers/undo/accept").json()
    assert (undone["ply"], undone["undos"]) == (0, 1)


def test_tokens_hold_their_seats_in_a_rematch(client):
    room = ApiRoom(client)
    assert room.post(1, "resign").json()["result"] == {"winner": 0, "reason": "resignation"}
    room.post(1, "offers/rematch")
    replies = at_once(4, lambda _: room.post(0, "offers/rematch/accept"))
    assert sorted(reply.status_code for reply in replies) == [200, 409, 409, 409]
    old, room.id = room.id, room.state()["rematch"]
    room.tokens.reverse()
    assert [player["score"] for player in room.play_all("1a1 1b1")["players"]] == [0, 1]
    assert client.get(f"/r/{old}").headers["location"] == f"/r/{room.id}"
    assert client.get(f"/r/{old}?ply=0").status_code == 200


def test_a_game_is_claimed_only_from_somebody_who_has_gone(tmp_path, connect):
    with Server(tmp_path, claim_after_seconds=0.3) as server:
        room = ApiRoom(connect(server), clock={"initial": 600})
        with open_socket(f"{server.socket_url}{room.path}/live", additional_headers=bearer(room.tokens[0])):
            room.play_all("1a1 1b1")
            eventually(lambda: room.state()["clock"]["left"][0] < 599)
            assert problem(room.post(1, "claim")) == (409, "cannot_claim")
        eventually(lambda: room.post(1, "claim", result="draw").is_success)
        assert room.state()["result"] == {"winner": None, "reason": "left"}


def test_a_host_makes_a_room_without_sitting(client):
    made = client.post("/api/rooms", json={"sit": False}).json()
    path = f"/api/rooms/{made['id']}"
    assert (made["seat"], client.get(path).json()["players"]) == (None, [None, None])
    assert problem(client.post(f"{path}/abort")) == (401, "no_seat")
    assert client.post(f"{path}/abort", headers=bearer(made["token"])).json()["status"] == "finished"


def test_a_room_starts_from_moves_already_played(client):
    assert ApiRoom(client, moves=["1a1"]).play_all("1b1")["moves"] == ["1a1", "1b1"]
    refused = client.post("/api/rooms", json={"moves": ["1a1", "1a1"]})
    assert refused.json()["detail"] == "Move 2, “1a1”: 1a1 already has a sphere on it."


def test_moves_that_end_the_game_make_a_finished_room(client):
    room = ApiRoom(client, moves=GAMES[0]["moves"].split())
    assert room.state()["result"] == {"winner": 1, "reason": "apex"}
    assert problem(room.post(0, "offers/rematch")) == (409, "no_rematch")


def test_strat_o_sphere_has_no_clock(client):
    refused = client.post("/api/rooms", json={"game": "stratosphere", "clock": {"initial": 60}})
    assert problem(refused) == (422, "unknown_option")


def test_a_downloaded_record_imports_as_the_same_game(client):
    room = ApiRoom(client, size=3, rules="expert", sideways=True, name='A "B" \\ ]')
    room.play_all("1a1 1b2")
    state = room.post(0, "resign").json()
    record = client.get(f"{room.path}/record")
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
