"""The computer behind a real server."""

import re
import signal
import subprocess
import sys
from itertools import permutations

import httpx
import psutil
import pytest
from websockets.sync.client import connect as open_socket

from app.live.workers import QUESTIONS_AN_ADDRESS
from pylos.computer.solver.table_file import table_path
from pylos.rules.family import game_of
from tests.api import (
    PATIENCE,
    ApiRoom,
    ApiUser,
    bearer,
    eventually,
    problem,
    sign_in_with_cookie,
)
from tests.server import PYLOS, Server
from tests.web.room.test_races import at_once
from tests.web.safety.visitors import sign_in_as_host


class Alone(ApiRoom):
    def __init__(self, client, **options):
        self.client = client
        made = client.post("/api/rooms", json={"seat": 0, "computer": 1, **options}).raise_for_status().json()
        self.id, self.tokens = made["id"], [made["token"]]

    def at_ply(self, ply):
        return eventually(lambda: (state := self.state())["ply"] == ply and state, PATIENCE)


def workers_of(server):
    """Those that have started, as the thread that watches their parent shows."""
    children = psutil.Process(server.process.pid).children()
    return [child for child in children if "spawn_main" in str(child.cmdline()) and child.num_threads() > 1]


@pytest.fixture(scope="module")
def solved_server(tables, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("solved"), tables_dir=tables, computer_workers=1) as server:
        yield server


@pytest.fixture
def client(solved_server, connect):
    client = connect(solved_server)
    client.timeout = PATIENCE
    return client


@pytest.mark.slow
def test_the_server_starts_without_numba():
    code = "import sys, app.commands; sys.exit('numba' in sys.modules or 'numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


@pytest.mark.slow
def test_it_replies_agrees_to_undos_and_rematches_but_not_draws(client):
    game = Alone(client, size=7, rules="expert", sideways=True, clock={"initial": 600})
    game.play_all("1d4")
    game.at_ply(2)
    assert game.post(0, "offers/undo").json()["ply"] == 0
    game.play_all("1a1")
    assert game.post(0, "offers/undo").json()["undos"] == 2
    assert problem(game.post(0, "offers/draw")) == (409, "computer_plays_on")
    assert game.post(0, "resign").json()["moves"] == []
    game.id = game.post(0, "offers/rematch").json()["rematch"]
    assert [player["level"] for player in game.at_ply(1)["players"]] == [1, None]


def test_it_is_seated_by_a_member_and_plays_several_colours(client):
    made = client.post("/api/rooms", json={"game": "stratosphere", "seat": 3}).json()
    path = f"/api/rooms/{made['id']}"
    assert problem(client.post(f"{path}/computer")) == (401, "no_seat")
    for level, code in ((0, "unknown_level"), (6, "not_solved")):
        assert problem(
            client.post(f"{path}/computer", json={"level": level}, headers=bearer(made["token"]))
        ) == (422, code)
    for _ in range(3):
        client.post(f"{path}/computer", headers=bearer(made["token"])).raise_for_status()
    eventually(lambda: client.get(path).json()["turn"] == 3, PATIENCE)


@pytest.mark.slow
def test_it_carries_on_after_a_restart_and_leaves_no_worker_behind(tmp_path, database_url, connect):
    with Server(tmp_path, database_url=database_url, computer_workers=1) as server:
        game = Alone(connect(server), computer=5)
        game.play_all("1a1")
        orphans = eventually(lambda: workers_of(server))
        server.stop(signal.SIGKILL)
        eventually(
            lambda: not any(each.is_running() and each.status() != psutil.STATUS_ZOMBIE for each in orphans),
            PATIENCE,
        )
        game.client = connect(server.start())
        game.at_ply(2)


def test_a_crashed_worker_is_replaced(client, solved_server):
    game = Alone(client, computer=5)
    game.play_all("1a1")
    for worker in eventually(lambda: workers_of(solved_server)):
        worker.kill()
    game.at_ply(2)
    assert len(workers_of(solved_server)) == 1


def test_analysis_is_exact_only_with_a_table(client):
    exact = client.post("/api/analysis", json={"size": 3}).json()
    assert (exact["exact"], exact["value"]) == (True, {"outcome": "win", "plies": 15})
    reply = client.post("/api/analysis", json={"size": 3, "moves": [exact["best"]]}).json()
    assert reply["value"] == {"outcome": "loss", "plies": 14}
    estimate = client.post(
        "/api/analysis", json={"moves": "1a1 1d4 1a2 1d3 1b1 1d2 1a4 1d1 1c4 1b4".split()}
    ).json()
    assert (estimate["exact"], estimate["best"][:4], estimate["value"]["chance"] > 0.5) == (
        False,
        "1b2x",
        True,
    )
    assert client.post("/api/analysis", json={"size": 3, "sideways": True}).json()["exact"] is False
    assert problem(client.post("/api/analysis", json={"moves": ["2a1"]})) == (422, "unsupported")


def test_every_moves_value_counts_that_move_and_the_book_needs_no_table(client):
    def ask(**question):
        return client.post("/api/analysis", json={"every_move": True, **question}).json()

    start, small, guess = ask(), ask(size=3), ask(size=3, sideways=True)
    assert [start["moves"][move]["plies"] for move in ("1b2", "1a1")] == [40, 38]
    assert (start["exact"], len(start["moves"]), len(start["line"])) == (True, 16, 8)
    assert (small["moves"][small["best"]], small["line"][0]) == (small["value"], small["best"])
    assert ask(size=3, moves=small["line"]) == {
        "best": None,
        "exact": True,
        "value": {"outcome": "loss", "plies": 0},
        "line": [],
        "moves": {},
    }
    assert (guess["exact"], len(guess["moves"]), guess["moves"][guess["best"]]) == (False, 9, guess["value"])
    assert "moves" not in client.post("/api/analysis").json()


@pytest.mark.slow
def test_look_ups_wait_for_no_search(tables, tmp_path, connect):
    with Server(tmp_path, tables_dir=tables, computer_workers=1) as server:
        client = connect(server)
        game = Alone(client, computer=5, seat=1, size=8)
        (worker,) = eventually(lambda: workers_of(server), PATIENCE)
        worker.suspend()
        try:
            client.post("/api/rooms", json={"computer": 5, "seat": 1}).raise_for_status()
            assert client.post("/api/analysis", json={"size": 3, "every_move": True}).json()["exact"]
            assert "Dark wins in 39" in client.get("/analysis?moves=1b2").text
        finally:
            worker.resume()
        game.at_ply(1)


@pytest.mark.slow
def test_too_many_questions_get_503_and_other_rooms_play_on(client):
    room = ApiRoom(client)
    openings = [*permutations((f"1{column}{row}" for column in "abcdefgh" for row in "1234"), 2)]

    def act(index):
        return (
            room.play_all("1a1 1b1 1c1")["ply"]
            if index == 0
            else client.post(
                "/api/analysis", json={"size": 8, "moves": openings[index]}, timeout=PATIENCE
            ).status_code
        )

    played, *statuses = at_once(QUESTIONS_AN_ADDRESS + 9, act)
    assert (played, set(statuses)) == (3, {200, 503})


@pytest.mark.slow
def test_a_damaged_table_is_logged_and_not_offered(tables, tmp_path, connect):
    for size in (3, 4):
        cut = table_path(tables, game_of(size=3).setup).read_bytes()[:-1]
        table_path(tmp_path, game_of(size=size).setup).write_bytes(cut)
    with Server(tmp_path, tables_dir=tmp_path) as server:
        client = connect(server)
        assert re.findall(r"Perfect \((.*)\)", client.get("/").text) == ["Pylos 3×3 · Classic"]
        assert "its checksum is wrong" in server.log.read_text()
        assert client.post("/api/analysis", json={"size": 3}, timeout=PATIENCE).json()["exact"]


def test_pages_offer_no_analysis_of_a_game_between_people(client):
    ada = ApiUser(client)
    sign_in_with_cookie(client, ada)
    path = f"/r/{ada.sits_with(ApiUser(client)).id}"
    page = client.get(f"{path}?hint=1a1&at=0.0.playing").text
    assert ('data-action="hint"' in page, 'data-action="review"' in page, "move in blue" in page) == (
        False,
    ) * 3
    assert client.post(f"{path}/hint").status_code == 403
    assert client.get(f"{path}/review").status_code == 409


@pytest.mark.slow
def test_sigterm_ends_the_server_and_its_thinking_within_two_seconds(own_server, connect):
    Alone(connect(own_server), computer=5, seat=1, size=8)
    workers = eventually(lambda: workers_of(own_server), PATIENCE)
    own_server.process.terminate()
    own_server.process.wait(2)
    assert psutil.wait_procs(workers, timeout=5)[1] == []
    assert "leaked" not in own_server.log.read_text()


@pytest.mark.slow
def test_one_addresses_games_and_reviews_leave_another_its_turn(tmp_path, connect):
    with Server(tmp_path, computer_workers=1) as server:
        heavy = connect(server, transport=httpx.HTTPTransport(local_address="127.0.0.2"))
        games = [Alone(heavy, computer=5, seat=1) for _ in range(30)]
        rooms = [heavy.post("/api/records", content='[Size "7"] 1a1 1b1').json()["url"] for _ in range(9)]
        assert sorted(at_once(9, lambda n: heavy.get(f"{rooms[n]}/review").status_code)) == [200] * 9
        other = connect(server)
        Alone(other, computer=2, seat=1, clock={"initial": 0.5}).at_ply(1)
        other.post("/api/analysis", json={"size": 7}, timeout=PATIENCE).raise_for_status()
        assert games[-1].state()["ply"] == 0


@pytest.mark.slow
def test_a_worker_that_keeps_dying_starts_ever_more_slowly_and_everybody_is_told(tmp_path, connect):
    (broken := tmp_path / "broken").mkdir()
    (fault := broken / "numba.py").write_text("import os; os._exit(1)")
    with Server(tmp_path, variables={"PYTHONPATH": str(broken)}, command=PYLOS) as server:
        client = connect(server)
        game = Alone(client)
        with open_socket(f"{server.socket_url}/r/{game.id}/live") as page:
            game.play_all("1a1")
            eventually(lambda: "stopped working" in page.recv(PATIENCE), PATIENCE)
            eventually(lambda: "starts in 4 s" in server.log.read_text(), PATIENCE)
            assert re.findall(r"starts in (\d+) s", server.log.read_text())[:4] == ["0", "1", "2", "4"]
            assert problem(client.post("/api/analysis", json={"size": 7})) == (503, "computer_down")
            assert "worker has died" in sign_in_as_host(server, client).get("/admin/server").text
            fault.unlink()
            game.at_ply(2)
        assert "stopped working" not in client.get(f"/r/{game.id}").text
