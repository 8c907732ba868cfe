from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

from tests.api import ApiRoom


def at_once(count, act):
    barrier = Barrier(count)

    def run(index):
        barrier.wait()
        return act(index)

    with ThreadPoolExecutor(count) as pool:
        return list(pool.map(run, range(count)))


def test_of_simultaneous_joins_exactly_one_wins(client):
    room = client.post("/api/rooms").json()
    replies = at_once(12, lambda _: client.post(f"/api/rooms/{room['id']}/seats"))
    assert sorted(reply.status_code for reply in replies) == [201] + [409] * 11


def test_browsers_that_lose_the_race_for_a_seat_are_told(client, server, connect):
    path = f"/r/{client.post('/api/rooms', json={'seat': 1}).json()['id']}"
    browsers = [connect(server, follow_redirects=True) for _ in range(6)]
    pages = [reply.text for reply in at_once(6, lambda i: browsers[i].post(f"{path}/sit", data={"seat": 0}))]
    assert sum("data-target" in page for page in pages) == 1
    assert sum("so you are watching" in page for page in pages) == 5


def test_a_double_click_takes_one_seat(client):
    room = client.post("/api/rooms", json={"game": "stratosphere", "seat": 0}).json()
    client.get(f"/r/{room['id']}")
    at_once(2, lambda _: client.post(f"/r/{room['id']}/sit"))
    players = client.get(f"/api/rooms/{room['id']}").json()["players"]
    assert [bool(player) for player in players] == [True, True, False, False]


def test_of_simultaneous_moves_exactly_one_is_played(client):
    room = ApiRoom(client)
    cells = room.state()["legal_moves"]
    replies = at_once(16, lambda i: room.post(0, "moves", move=cells[i], ply=0))
    statuses = [reply.status_code for reply in replies]
    assert sorted(statuses) == [200] + [409] * 15
    assert room.state()["moves"] == [cells[statuses.index(200)]]


def test_the_same_move_sent_many_times_is_played_once(client):
    room = ApiRoom(client)
    version = room.state()["version"]
    replies = at_once(8, lambda _: room.post(0, "moves", move="1a1", ply=0))
    assert {(reply.status_code, reply.json()["version"]) for reply in replies} == {(200, version + 1)}
