import json
import signal

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from benchmarks.long_games import long_game
from tests.api import ApiRoom, bearer, problem
from tests.rules.reference import GAMES, label, options
from tests.server import Server
from tests.slow import sampled


def test_a_room_waits_until_every_seat_is_taken(client, server):
    made = client.post("/api/rooms", json={"seat": 1, "name": "Ada"})
    assert made.status_code == 201
    room = made.json()
    assert (room["url"], room["seat"]) == (f"{server.url}/r/{room['id']}", 1)
    path = f"/api/rooms/{room['id']}"
    waiting = client.get(path).json()
    assert (waiting["status"], waiting["legal_moves"]) == ("waiting", [])
    early = client.post(f"{path}/moves", json={"move": "1a1", "ply": 0}, headers=bearer(room["token"]))
    assert problem(early) == (409, "not_started")
    assert problem(client.post(f"{path}/seats", json={"seat": 1})) == (409, "seat_taken")

    assert client.post(f"{path}/seats").json()["seat"] == 0
    playing = client.get(path).json()
    assert (playing["status"], len(playing["legal_moves"])) == ("playing", 16)
    assert playing["version"] > waiting["version"]
    assert problem(client.post(f"{path}/seats")) == (409, "seat_taken")


def test_the_seat_is_random_if_absent(client):
    assert {client.post("/api/rooms").json()["seat"] for _ in range(40)} == {0, 1}


def test_the_room_shows_what_was_played(client):
    state = ApiRoom(client).play_all("1a1 1b2")
    expected = {"ply": 2, "undos": 0, "turn": 0, "board": {"1a1": 0, "1b2": 1}, "reserves": [14, 14]}
    assert {key: state[key] for key in expected} == expected
    assert (state["moves"], state["result"]) == (["1a1", "1b2"], None)


@pytest.mark.parametrize("row", sampled({label(row): row for row in GAMES}.values(), 7), ids=label)
def test_whole_games_through_json(client, row):
    room = ApiRoom(client, **options(row))
    *opening, last = row["moves"].split()
    state = room.play_all(" ".join(opening))
    listed = client.get(f"{room.path}/legal-moves").json()
    assert len(listed) == row["legal_counts"][-1]
    assert state["legal_moves"] == (None if row.get("size", 0) > 4 else listed)
    end = room.play_all(last)
    assert (end["status"], end["result"]["winner"]) == ("finished", row["winner"])
    assert end["moves"] == row["moves"].split()
    assert room.post(state["turn"], "moves", move=last, ply=state["ply"]).json() == end
    assert problem(room.post(end["turn"], "moves", move="1a1", ply=end["ply"])) == (409, "game_over")


@pytest.mark.parametrize(
    ("seat", "body", "expected"),
    [
        (1, {"move": "2b2", "ply": 1}, (422, "unsupported")),
        (1, {"move": "1a1", "ply": 1}, (422, "occupied")),
        (1, {"move": "e4", "ply": 1}, (422, "malformed_move")),
        (1, {"move": "1a2"}, (422, "malformed_request")),
        (1, {"move": "1a2", "ply": True}, (422, "malformed_request")),
        (0, {"move": "1a2", "ply": 1}, (403, "not_your_turn")),
        (0, {"move": "1a2", "ply": 0}, (409, "stale_ply")),
        (1, {"move": "1a1", "ply": 0}, (409, "stale_ply")),
        (1, {"move": "1a2", "ply": 5}, (409, "stale_ply")),
        (1, {"move": "1a2", "ply": 1, "undos": 1}, (409, "stale_undos")),
    ],
)
def test_a_refused_move_changes_nothing(client, seat, body, expected):
    room = ApiRoom(client)
    before = room.play_all("1a1")
    assert problem(room.post(seat, "moves", **body)) == expected
    assert room.state() == before


def test_a_retry_changes_nothing_however_it_is_spelled(client):
    room = ApiRoom(client)
    before = room.play_all("1a1 1d4 1a2 1d3 1b1 1d2 1b2x1a1x1b2 1c4")
    assert room.post(0, "moves", move="1B2x1b2x1a1", ply=6).json() == before


def test_a_token_holds_its_own_seat_and_no_other(client):
    room, other = ApiRoom(client), ApiRoom(client)
    for headers in ({}, bearer("nonsense"), bearer(other.tokens[0])):
        refused = client.post(f"{room.path}/moves", json={"move": "1a1", "ply": 0}, headers=headers)
        assert problem(refused) == (401, "no_seat")
        assert refused.headers["www-authenticate"] == "Bearer"


def test_unknown_rooms_and_routes_are_problems_too(client, server):
    assert problem(client.get("/api/rooms/AAAAAAAA")) == (404, "no_such_room")
    assert problem(client.get("/api/rooms/%00")) == (404, "no_such_room")
    assert problem(client.get("/api/nothing")) == (404, "not_found")
    assert problem(client.delete("/api/rooms")) == (405, "wrong_method")
    with open_socket(f"{server.socket_url}/api/rooms/AAAAAAAA/live") as socket:
        with pytest.raises(ConnectionClosed) as closed:
            socket.recv(10)
        assert closed.value.rcvd.code == 4404


def test_the_socket_sends_the_room_at_once_and_after_every_change(client, server):
    room = ApiRoom(client)
    with open_socket(f"{server.socket_url}{room.path}/live") as socket:
        assert json.loads(socket.recv(10)) == room.state()
        with open_socket(f"{server.socket_url}{room.path}/live") as leaver:
            leaver.recv(10)
        for move in ("1a1", "1b2", "1c3"):
            state = room.play_all(move)
            assert json.loads(socket.recv(10)) == state


def test_games_and_seats_outlive_the_server(own_server, connect):
    room = ApiRoom(connect(own_server))
    before = room.play_all("1a1 1b2")
    own_server.stop(signal.SIGKILL)
    room.client = connect(own_server.start())
    assert room.state() == before
    assert room.play_all("1c3")["ply"] == 3


def test_links_start_with_the_public_url(tmp_path, connect):
    with Server(tmp_path, public_url="https://pylos.example.org/") as server:
        room = connect(server).post("/api/rooms").json()
        assert room["url"] == f"https://pylos.example.org/r/{room['id']}"


def test_the_docs_page_shows_every_route_of_the_schema(client):
    paths = client.get("/openapi.json").json()["paths"]
    assert "/api/rooms/{id}/moves" in paths
    page = client.get("/docs").text
    assert [path for path in paths if f" {path}<" not in page] == []


@pytest.mark.parametrize(
    ("body", "choices"),
    [
        ({"game": "chess"}, "pylos, stratosphere"),
        ({"size": 9}, "3, 4, 7, 8"),
        ({"size": 0}, "3, 4, 7, 8"),
        ({"size": 5}, "55 and 91 spheres, which two players can't share evenly. 7 is the next"),
        ({"size": 6}, "55 and 91"),
        ({"rules": ""}, "basic, classic, official, expert"),
        ({"visibility": "secret"}, "'open', 'listed' or 'unlisted'"),
        ({"diagonals": True}, "size, rules, sideways"),
        ({"seat": 2}, "0, 1"),
        ({"game": "stratosphere", "size": 4}, "one size: 6"),
        ({"game": "stratosphere", "rules": "expert"}, "Its own choices are size (6)"),
        ({"game": "stratosphere", "sideways": True}, "Its own choices are size (6)"),
    ],
)
def test_an_unknown_option_lists_the_choices(client, body, choices):
    refused = client.post("/api/rooms", json=body)
    assert refused.status_code == 422
    assert choices in refused.json()["detail"]


def test_a_draw_by_repetition_is_shown_with_its_reason(client):
    room = ApiRoom(client)
    state = room.play_all("1a1 1d4 1a2 1d3 1b1 1c4" + " 1b2x1b2 1c3x1c3" * 2)
    assert state["result"] == {"winner": None, "reason": "repetition"}
    assert "By repetition" in client.get(f"/r/{room.id}").text


def test_a_draw_by_length_is_shown_with_its_reason(client):
    *opening, last = long_game(2000).moves
    room = ApiRoom(client, size=7, moves=opening)
    assert room.play_all(last)["result"] == {"winner": None, "reason": "length"}
    assert "By length" in client.get(f"/r/{room.id}").text


def test_a_move_is_read_as_json_whatever_its_content_type(client):
    room = ApiRoom(client)
    headers = bearer(room.tokens[0]) | {"content-type": "application/x-www-form-urlencoded"}
    assert problem(client.post(f"{room.path}/moves", content="move=1a1", headers=headers))[0] == 422
    played = client.post(f"{room.path}/moves", content='{"move": "1a1", "ply": 0}', headers=headers)
    assert played.json()["moves"] == ["1a1"]
