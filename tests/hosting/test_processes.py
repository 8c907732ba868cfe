"""Two servers on one PostgreSQL."""

import json
import signal
import time

import pytest
from websockets.sync.client import connect as open_socket

from tests.api import ApiRoom, ApiUser, bearer, eventually, problem
from tests.rules.reference import GAMES
from tests.server import Server
from tests.web.room.test_races import at_once


@pytest.fixture(scope="module")
def pair(postgres, tmp_path_factory):
    url, folder = postgres.new_database(), tmp_path_factory.mktemp("pair")
    servers = [Server(folder, database_url=url, claim_after_seconds=0.5) for _ in range(2)]
    for server in servers:
        server.launch()
    for server in servers:
        server.wait_for_address()
        server.database_url = url
    yield servers
    for server in servers:
        server.__exit__()


@pytest.fixture
def clients(pair, connect):
    return [connect(server) for server in pair]


def until(socket, text):
    deadline = time.monotonic() + 20
    while text not in (message := socket.recv(deadline - time.monotonic())):
        pass
    return message


def logs(pair):
    return "".join(server.log.read_text() for server in pair)


def test_two_processes_that_start_together_migrate_once(pair):
    assert logs(pair).count("migrated the database") == 1


def test_a_whole_game_with_no_sticky_sessions_and_then_a_rematch(pair, clients):
    room = ApiRoom(clients[0])
    with open_socket(f"{pair[1].socket_url}{room.path}/live") as watcher:
        for ply, move in enumerate(GAMES[2]["moves"].split()):
            room.client = clients[ply % 3 % 2]
            room.post(ply % 2, "moves", move=move, ply=ply).raise_for_status()
            assert clients[1 - ply % 3 % 2].get(room.path).json()["ply"] == ply + 1
            until(watcher, f'"ply":{ply + 1},')
        for seat in (1, 0):
            room.client = clients[seat]
            room.post(seat, "offers/rematch").raise_for_status()
        room.id = json.loads(until(watcher, '"rematch":"'))["rematch"]
    room.client = clients[1]
    assert room.post(1, "moves", move="1a1", ply=0).is_success


def test_a_race_across_processes_has_one_winner(clients):
    room = clients[0].post("/api/rooms").json()["id"]
    joins = at_once(10, lambda i: clients[i % 2].post(f"/api/rooms/{room}/seats").status_code)
    assert sorted(joins) == [201] + [409] * 9
    game = ApiRoom(clients[0])
    cells, token = game.state()["legal_moves"], bearer(game.tokens[0])
    moves = at_once(
        10,
        lambda i: clients[i % 2].post(f"{game.path}/moves", json={"move": cells[i], "ply": 0}, headers=token),
    )
    assert sorted(move.status_code for move in moves) == [200] + [409] * 9


def test_chat_presence_and_the_lobby_cross_over(pair, clients):
    with open_socket(f"{pair[1].socket_url}/live") as lobby:
        lobby.recv(10)
        room = ApiRoom(clients[0], name="Faraway", visibility="listed", clock={"initial": 600})
        until(lobby, "Faraway")
    with open_socket(f"{pair[1].socket_url}/r/{room.id}/live") as page:
        with (
            open_socket(f"{pair[0].socket_url}{room.path}/live", additional_headers=bearer(room.tokens[0])),
            open_socket(f"{pair[0].socket_url}{room.path}/live"),
        ):
            until(page, "2 watching")
            here = 'id="presence-0" class="presence here"'
            eventually(lambda: here in clients[1].get(f"/r/{room.id}").text)
            ApiUser(clients[0]).post(f"rooms/{room.id}/chat", text="across")
            until(page, "across")
            room.play_all("1a1 1b1")
            room.client = clients[1]
            eventually(lambda: room.state()["clock"]["left"][0] < 599)
            assert problem(room.post(1, "claim")) == (409, "cannot_claim")
        until(page, "1 watching")
        eventually(lambda: room.post(1, "claim").is_success)


def test_a_flag_falls_once(pair, clients):
    room = ApiRoom(clients[0], clock={"initial": 1.5})
    version = room.play_all("1a1 1b1")["version"]
    with open_socket(f"{pair[1].socket_url}{room.path}/live") as watcher:
        until(watcher, '"reason":"time"')
    assert room.state()["version"] == version + 1
    assert logs(pair).count(f"room {room.id} ended") == 1


def test_a_listener_that_lost_its_connection_catches_up(pair, clients, postgres):
    room = ApiRoom(clients[0])
    listeners = (
        "FROM pg_stat_activity WHERE application_name = 'pylos-listener' AND datname = current_database()"
    )
    with (
        open_socket(f"{pair[1].socket_url}{room.path}/live") as watcher,
        postgres.connect(pair[0].database_url, autocommit=True) as database,
    ):
        watcher.recv(10)
        assert len(database.execute(f"SELECT pg_terminate_backend(pid) {listeners}").fetchall()) == 2
        room.play_all("1a1")
        until(watcher, '"ply":1,')
        eventually(lambda: database.execute(f"SELECT count(*) {listeners}").fetchone() == (2,))


@pytest.mark.slow
def test_restarting_one_of_two_gives_no_time_back_and_its_spectators_are_forgotten(pair, clients):
    room = ApiRoom(clients[0], clock={"initial": 600})
    with (
        open_socket(f"{pair[0].socket_url}/r/{room.id}/live") as page,
        open_socket(f"{pair[1].socket_url}{room.path}/live"),
    ):
        until(page, "2 watching")
        room.play_all("1a1 1b1")
        started = time.monotonic()
        pair[1].stop(signal.SIGKILL)
        until(page, "1 watching")
    pair[1].start()
    clients[1].get("/healthz").raise_for_status()
    spent = time.monotonic() - started
    assert [client.get(room.path).json()["clock"]["left"][0] <= 600 - spent + 0.01 for client in clients] == [
        True
    ] * 2
