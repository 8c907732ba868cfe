import json
import signal
import socket
import sqlite3
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, closing, contextmanager, suppress

import httpx
import psutil
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from benchmarks.long_games import long_game
from tests.api import ApiRoom, eventually, problem
from tests.server import Server, pylos

HTMX = {"hx-request": "true"}


@contextmanager
def many_games(client):
    """Twelve games being played at once. Yields the tables, and the plies acknowledged at each."""
    moves = long_game(400).moves
    tables = [ApiRoom(client, size=7) for _ in range(12)]
    acknowledged, playing = [0] * len(tables), True

    def play(index):
        with suppress(httpx.TransportError):
            for ply, move in enumerate(moves):
                if playing:
                    tables[index].post(ply % 2, "moves", move=move, ply=ply).raise_for_status()
                    acknowledged[index] = ply + 1

    with ThreadPoolExecutor(len(tables)) as pool:
        games = [pool.submit(play, index) for index in range(len(tables))]
        eventually(lambda: min(acknowledged) >= 10)
        yield tables, acknowledged
        playing = False
    for game in games:
        game.result()


@contextmanager
def never_reading(server, path):
    with socket.socket() as deaf:
        deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 1024)
        deaf.connect(("127.0.0.1", server.port))
        deaf.sendall(
            f"GET {path} HTTP/1.1\r\nHost: x\r\nUpgrade: websocket\r\nConnection: Upgrade\r\n"
            f"Sec-WebSocket-Key: {'A' * 22}==\r\nSec-WebSocket-Version: 13\r\n\r\n".encode()
        )
        assert deaf.recv(12) == b"HTTP/1.1 101"
        yield


def test_kill_9_loses_no_acknowledged_move(tmp_path, database_url, connect):
    with Server(tmp_path, database_url=database_url) as server:
        with many_games(connect(server)) as (tables, acknowledged):
            server.stop(signal.SIGKILL)
        client = connect(server.start())
        for room, plies in zip(tables, acknowledged, strict=True):
            assert client.get(room.path).json()["ply"] in (plies, plies + 1)


@pytest.mark.slow
def test_spectators_who_never_read_delay_nobody_take_bounded_memory_and_do_not_hold_up_sigterm(
    own_server, connect
):
    moves, process = long_game(700).moves, psutil.Process(own_server.process.pid)
    room = ApiRoom(connect(own_server), size=7, moves=moves[:400])
    with ExitStack() as stack:
        for _ in range(20):
            stack.enter_context(never_reading(own_server, f"/r/{room.id}/live"))
        reader = stack.enter_context(open_socket(f"{own_server.socket_url}{room.path}/live", max_queue=None))
        room.play_all(" ".join(moves[400:500]))
        before = process.memory_info().rss
        room.play_all(" ".join(moves[500:]))
        while json.loads(reader.recv(10))["ply"] < len(moves):
            pass
        assert process.memory_info().rss - before < 25_000_000

        own_server.process.terminate()
        own_server.process.wait(2)


def test_a_backup_of_a_live_database_restores(own_server, connect, tmp_path):
    (restored := tmp_path / "restored").mkdir()
    with many_games(connect(own_server)) as (tables, acknowledged):
        before = list(acknowledged)
        assert pylos(tmp_path, "backup", "restored/pylos.db").returncode == 0
    assert [path.name for path in restored.iterdir()] == ["pylos.db"]
    assert "already exists" in pylos(tmp_path, "backup", "pylos.db").stderr
    with Server(restored) as server:
        for room, plies in zip(tables, before, strict=True):
            room.client = connect(server)
            state = room.state()
            assert state["ply"] >= plies
            room.post(0, "resign").raise_for_status()


@pytest.mark.slow
def test_a_backup_of_nothing_is_refused(tmp_path):
    assert "there is no database" in pylos(tmp_path, "backup", "copy.db").stderr
    assert list(tmp_path.iterdir()) == []


@contextmanager
def locked(server):
    with closing(sqlite3.connect(server.database, isolation_level=None)) as intruder:
        intruder.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(server):
    if sys.platform != "linux":
        pytest.skip("only Linux can limit another process's files")
    process = psutil.Process(server.process.pid)
    limits = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (20_000, limits[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, limits)


def check_an_outage(server, client, outage):
    game = ApiRoom(client, clock={"initial": 600})
    room = client.post("/rooms", data={"both": "on"}).headers["location"]
    game.play_all("1a1 1b1")
    with open_socket(f"{server.socket_url}{game.path}/live") as watcher:
        watcher.recv(10)
        with outage:
            began = time.monotonic()
            assert problem(game.post(0, "moves", move="1c1", ply=2)) == (503, "database_unavailable")
            page = client.post(f"{room}/move", data={"move": "1a1", "ply": 0, "undos": 0}, headers=HTMX)
            assert (page.status_code, "Your game is safe" in page.text) == (503, True)
            eventually(lambda: client.get("/healthz").status_code == 503 and time.monotonic() - began > 4)
        eventually(lambda: client.get("/healthz").is_success)
        assert game.state()["clock"]["left"][0] > 597.5
        game.play_all("1d1")
        assert json.loads(watcher.recv(10))["moves"] == ["1a1", "1b1", "1d1"]


@pytest.mark.parametrize("trouble", [locked, full])
@pytest.mark.slow
def test_a_database_in_trouble_gives_503_and_the_server_recovers(own_server, connect, trouble):
    check_an_outage(own_server, connect(own_server), trouble(own_server))


@pytest.mark.slow
def test_a_restarting_database_gives_503_and_the_server_recovers(tmp_path, postgres, connect):
    @contextmanager
    def restarting():
        postgres.crash()
        try:
            yield
        finally:
            postgres.start()

    with Server(tmp_path, database_url=postgres.new_database()) as server:
        check_an_outage(server, connect(server), restarting())


@pytest.mark.slow
def test_a_second_server_on_one_sqlite_file_is_refused(own_server):
    second = pylos(own_server.folder, "serve", "--port", "0")
    assert second.returncode == 1
    assert "another server is already using" in second.stderr


def test_unplayed_rooms_go_idle_games_are_abandoned_and_the_rest_stay(tmp_path, database_url, connect):
    second = 1 / 86400
    with Server(
        tmp_path, database_url=database_url, unplayed_days=1.5 * second, abandoned_days=2 * second
    ) as server:
        client = connect(server)
        timed, finished = ApiRoom(client, clock={"initial": 600}), ApiRoom(client)
        timed.play_all("1a1 1b1")
        finished.post(0, "resign")
        waiting = client.post("/api/rooms").json()["id"]
        unplayed, idle = ApiRoom(client, moves=["1a1"]), ApiRoom(client)
        idle.play_all("1a1")
        assert eventually(lambda: idle.state()["result"]) == {"winner": None, "reason": "abandoned"}
        assert [client.get(f"/api/rooms/{room}").status_code for room in (waiting, unplayed.id)] == [404, 404]
        assert (timed.state()["status"], finished.state()["status"]) == ("playing", "finished")


def test_the_host_deletes_a_room_under_a_running_server(tmp_path, database_url, connect):
    with Server(tmp_path, database_url=database_url) as server:
        room = ApiRoom(connect(server))
        with open_socket(f"{server.socket_url}{room.path}/live") as watcher:
            watcher.recv(10)
            assert (
                pylos(tmp_path, "delete", f"{server.url}/r/{room.id}", database_url=database_url).returncode
                == 0
            )
            assert problem(room.post(0, "moves", move="1a1", ply=0)) == (404, "no_such_room")
            with pytest.raises(ConnectionClosed, match="4404"):
                watcher.recv(10)
        assert "there is no room" in pylos(tmp_path, "delete", room.id, database_url=database_url).stderr


@pytest.mark.slow
def test_deleting_a_room_names_its_rematches_or_deletes_them_too(own_server, connect):
    game, series = ApiRoom(connect(own_server)), []
    for _ in range(2):
        game.post(0, "resign")
        game.post(0, "offers/rematch")
        series.append(game.id)
        game.id = game.post(1, "offers/rematch").json()["rematch"]
    assert series[0] in pylos(own_server.folder, "delete", game.id).stdout.splitlines()[1]
    pylos(own_server.folder, "delete", "--series", series[1]).check_returncode()
    assert [game.client.get(f"/api/rooms/{room}").status_code for room in series] == [404, 404]


@pytest.mark.slow
def test_waiting_for_the_database_is_nobodys_thinking_time(own_server, connect):
    room = ApiRoom(connect(own_server), clock={"initial": 2.5})
    room.play_all("1a1 1b1")
    with ThreadPoolExecutor(1) as pool:
        for ply, move in enumerate(["1c1", "1d1", "1a3", "1b3"], 2):
            with locked(own_server):
                moving = pool.submit(room.post, ply % 2, "moves", move=move, ply=ply)
                assert not wait([moving], timeout=1.6).done
            moving.result().raise_for_status()
    assert room.state()["status"] == "playing"


@pytest.mark.slow
def test_a_room_that_cannot_be_replayed_spoils_nothing_else(own_server, connect):
    client = connect(own_server)
    broken, sound = (ApiRoom(client, visibility="listed") for _ in range(2))
    with closing(sqlite3.connect(own_server.database)) as database, database:
        database.execute("UPDATE rooms SET moves = '4a1', version = 99 WHERE id = ?", [broken.id])
    home = client.get("/").raise_for_status().text
    assert (broken.id in home, sound.id in home) == (False, True)
    assert problem(client.get(broken.path)) == (409, "damaged_room")
    assert f"room {broken.id} can't be read" in own_server.log.read_text()
    pylos(own_server.folder, "delete", broken.id).check_returncode()


@pytest.mark.slow
def test_once_an_unplayed_rematch_is_swept_there_can_be_another(tmp_path, database_url, connect):
    with Server(tmp_path, database_url=database_url, unplayed_days=1.5 / 86400) as server:
        room = ApiRoom(connect(server))
        room.post(0, "resign")
        for _ in range(2):
            room.post(0, "offers/rematch").raise_for_status()
            assert room.post(1, "offers/rematch/accept").json()["rematch"]
            eventually(lambda: room.state()["rematch"] is None)
            assert room.client.get(f"/r/{room.id}").status_code == 200
