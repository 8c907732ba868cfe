"""Challenges, blocks, pairing, bots and the lobby."""

import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import httpx
import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect as open_socket

from app.rooms import endings, moves, seats
from app.rooms.terms import Terms
from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.api import ApiRoom, ApiUser, bearer, eventually, ids, problem, sign_in_with_cookie, user_socket
from tests.server import Server


def test_only_somebody_i_have_played_can_challenge_me_unless_i_am_a_bot_or_open(client, ada, bob, cy):
    ada.sits_with(bob).post(0, "abort")
    assert problem(ada.post("rooms", opponent=bob.id)) == (403, "no_challenges")
    bob.beats(ada)
    cy.post("me", open_to_all=True).raise_for_status()
    for opponent in (bob, cy, ApiUser(client, bot=True)):
        assert ada.post("rooms", opponent=opponent.id).status_code == 201
    assert problem(client.post("/api/rooms", json={"opponent": cy.id})) == (401, "no_person")
    assert problem(ada.post("rooms", opponent="nobody")) == (404, "no_such_person")
    for options in ({"opponent": ada.id}, {"sit": False}, {"computer": 1}, {"game": "stratosphere"}):
        assert problem(ada.post("rooms", **{"opponent": cy.id, **options})) == (422, "bad_challenge")


def test_a_challenge_waits_or_arrives_live_and_only_its_person_takes_the_seat(client, server, ada, bob, cy):
    ada.beats(bob)
    early = ada.post("rooms", opponent=bob.id, seat=0, visibility="open").json()["id"]
    with user_socket(server, bob) as bob_hears, user_socket(server, ada) as ada_hears:
        news = bob_hears(bool)
        assert (news["games"], ids(news["challenges"])) == ([], [early])
        assert early not in ids(client.get("/api/rooms").json()["games"])
        for stranger in (cy.token, ada.token, ""):
            taking = client.post(f"/api/rooms/{early}/seats", headers=bearer(stranger) if stranger else {})
            assert problem(taking) == (403, "not_invited")
        assert bob.post(f"rooms/{early}/computer").status_code == 401
        late = ada.post("rooms", opponent=bob.id).json()["id"]
        bob_hears(lambda news: late in ids(news["challenges"]))
        assert problem(cy.post(f"rooms/{late}/decline")) == (403, "not_invited")
        assert bob.post(f"rooms/{late}/decline").json()["result"] == {"winner": None, "reason": "declined"}
        bob.post(f"rooms/{early}/seats").raise_for_status()
        ada_hears(
            lambda news: [(game["id"], game["status"]) for game in news["games"]] == [(early, "playing")]
        )
        ada.post(f"rooms/{early}/moves", move="1a1", ply=0)
        news = bob_hears(lambda news: [game["ply"] for game in news["games"]] == [1])
        assert (news["challenges"], news["games"][0]["turn"], news["games"][0]["seat"]) == ([], 1, 1)
        ada.post(f"rooms/{early}/resign")
        bob_hears(lambda news: not news["games"])


def test_the_socket_needs_a_person(server):
    with open_socket(f"{server.socket_url}/api/me/live") as socket, pytest.raises(ConnectionClosed) as closed:
        socket.recv(10)
    assert closed.value.rcvd.code == 4401


def test_a_block_ends_challenges_and_seats_until_it_is_lifted(ada, bob):
    ada.beats(bob)
    waiting = bob.post("rooms", opponent=ada.id).json()["id"]
    assert ada.post(f"people/{bob.id}/block").status_code == 204
    assert ada.get(f"rooms/{waiting}").json()["status"] == "finished"
    assert problem(bob.post("rooms", opponent=ada.id)) == (403, "no_challenges")
    assert bob.post(f"rooms/{ada.post('rooms').json()['id']}/seats").status_code == 403
    ada.delete(f"people/{bob.id}/block").raise_for_status()
    assert bob.post("rooms", opponent=ada.id).status_code == 201


def test_a_block_also_stops_chat_and_rematches_by_any_token(client, ada, bob):
    room = ada.beats(bob)
    ada.post(f"people/{bob.id}/block")
    for token in (bob.token, room.seat_tokens[1]):
        for command, body in (("chat", {"text": "hey"}), ("offers/rematch", None)):
            refused = client.post(f"{room.path}/{command}", json=body, headers=bearer(token))
            assert problem(refused) == (403, "not_welcome")
    assert problem(room.post(0, "chat", text="bye")) == (403, "not_welcome")


def test_a_challenger_hears_that_the_game_began_and_who_declined(client, ada, bob):
    ada.beats(bob)
    sign_in_with_cookie(client, ada)
    declined = ada.post("rooms", opponent=bob.id).json()["id"]
    bob.post(f"rooms/{declined}/decline")
    assert "Bob declined the challenge." in client.get(f"/r/{declined}").text
    accepted = ada.post("rooms", opponent=bob.id, seat=1, rated=True, clock={"initial": 300}).json()["id"]
    bob.post(f"rooms/{accepted}/seats")
    assert "Your game has begun" in client.get("/rules").text
    for ply, (mover, move) in enumerate(((bob, "1a1"), (ada, "1b1"), (bob, "1c1"))):
        mover.post(f"rooms/{accepted}/moves", move=move, ply=ply).raise_for_status()
    page = client.get("/rules").text
    assert f'class="urgent" href="/r/{accepted}"' in page
    assert "Your clock is running" in page
    assert client.post("/play").headers["location"] == f"/r/{accepted}"


@pytest.mark.slow
def test_challenges_and_new_people_have_limits(tmp_path, connect):
    with Server(tmp_path, rate_limits="on") as server:
        client = connect(server)
        ada, bot = ApiUser(client), ApiUser(client, bot=True)
        assert [ada.post("rooms", opponent=bot.id).status_code for _ in range(4)] == [201, 201, 201, 429]
        statuses = [client.post("/api/people").status_code for _ in range(320)]
        assert (statuses[:298], statuses[-1]) == ([201] * 298, 429)


def test_pairing_joins_two_who_are_there_and_welcome_each_other(own_server, connect):
    client = connect(own_server)
    ada, bob, left, blocked = (ApiUser(client) for _ in range(4))
    ada.post(f"people/{blocked.id}/block")
    assert problem(ApiUser(client, bot=True).post("pairing")) == (403, "no_bots")
    left.post("pairing")
    assert left.delete("pairing").status_code == 204
    assert [one.post("pairing").json() for one in (ada, ada, blocked)] == [{"room": None}] * 3
    blocked.delete("pairing")
    room = bob.post("pairing").json()["room"]
    ada.delete("pairing")
    assert [one.post("pairing").json()["room"] for one in (ada, bob, left)] == [room, room, None]
    state = ada.get(f"rooms/{room}").json()
    assert (state["status"], state["rated"], state["clock"]["initial"]) == ("playing", True, [300, 300])
    assert {player["id"] for player in state["players"]} == {ada.id, bob.id}
    left.delete("pairing")
    ada.post(f"rooms/{room}/abort")
    assert ada.post("pairing").json() == {"room": None}


@pytest.mark.slow
def test_a_place_lapses_and_a_game_without_a_first_move_is_called_off(own_server, connect):
    client = connect(own_server)
    ada, bob = ApiUser(client), ApiUser(client)

    def turn_back(statement):
        with closing(sqlite3.connect(own_server.database)) as database, database:
            database.execute(statement)

    ada.post("pairing")
    turn_back("UPDATE seekers SET asked_at = asked_at - 11")
    assert bob.post("pairing").json() == {"room": None}
    room = ada.post("pairing").json()["room"]
    turn_back("UPDATE rooms SET active_at = active_at - 30, flag_at = flag_at - 30, version = version + 1")
    assert eventually(lambda: ada.get(f"rooms/{room}").json()["result"]) == {
        "winner": None,
        "reason": "no_start",
    }
    assert ada.rating is None


def test_each_seat_has_its_own_time_for_a_first_move_and_then_only_the_clock_counts():
    room = seats.new_room("AAAAAAAA", History.of(game_of()), 0, terms=Terms(first_move=30))
    assert room.flag_at is None
    room = seats.sit(seats.sit(room, 0, "ada"), 5, "bob")
    assert endings.flag(room, 34) is room
    room = moves.play(room, 34, "ada", "1a1", 0)
    assert (endings.flag(room, 63) is room, endings.flag(room, 64).result.reason) == (True, "no_start")
    assert moves.play(room, 63, "bob", "1b1", 1).flag_at is None


@pytest.mark.slow
def test_a_crowd_on_two_processes_is_paired_once_each_and_hears_of_it(tmp_path, postgres, connect):
    url = postgres.new_database()
    with Server(tmp_path, database_url=url) as one, Server(tmp_path, database_url=url) as other:
        clients = connect(one), connect(other)
        crowd = [ApiUser(clients[0]) for _ in range(16)]
        with user_socket(other, crowd[0]) as until:
            with ThreadPoolExecutor(32) as pool:
                jobs = [
                    pool.submit(c.post, "/api/pairing", headers=bearer(p.token))
                    for p in crowd
                    for c in clients
                ]
            assert {job.result().status_code for job in jobs} == {200}
            rooms = [person.post("pairing").json()["room"] for person in crowd]
            assert [person.games() for person in crowd] == [[room] for room in rooms]
            assert sorted(map(rooms.count, rooms)) == [2] * 16
            until(lambda news: ids(news["games"]) == rooms[:1])
            light = next(
                p for p in crowd if p.id == crowd[0].get(f"rooms/{rooms[0]}").json()["players"][0]["id"]
            )
            light.post(f"rooms/{rooms[0]}/moves", move="1a1", ply=0).raise_for_status()
            until(lambda news: news["games"][0]["ply"] == 1)
            crowd[0].delete("me").raise_for_status()
            with pytest.raises(ConnectionClosed):
                until(lambda _: False)


def listed(client, status="waiting", **query):
    return ids(client.get("/api/rooms", params={"status": status, **query}).json()["games"])


@pytest.mark.slow
def test_an_open_room_is_listed_only_while_its_maker_is_there(tmp_path, connect):
    with Server(tmp_path, claim_after_seconds=1.5) as server:
        client = connect(server)
        ada = ApiUser(client)
        by_desk = ada.post("rooms", visibility="open").json()
        by_socket, away = (client.post("/api/rooms", json={"visibility": "open"}).json() for _ in range(2))
        assert listed(client) == ids([away, by_socket, by_desk])
        with (
            user_socket(server, ada),
            open_socket(f"{server.socket_url}/api/rooms/{away['id']}/live"),
            open_socket(
                f"{server.socket_url}/api/rooms/{by_socket['id']}/live",
                additional_headers=bearer(by_socket["token"]),
            ),
        ):
            eventually(lambda: listed(client) == ids([by_socket, by_desk]))
        eventually(lambda: not listed(client))
        assert away["id"] not in client.get("/").text
        client.get(f"/api/rooms/{away['id']}", headers=bearer(away["token"]))
        eventually(lambda: listed(client) == [away["id"]])


def test_one_address_gets_only_its_share_of_the_lobby(tmp_path, connect):
    with Server(tmp_path, rate_limits="on") as server:
        client, hog = (
            connect(server),
            connect(server, transport=httpx.HTTPTransport(local_address="127.0.0.2")),
        )
        room, game = (
            client.post("/api/rooms", json={"visibility": "open"}).json()["id"],
            ApiRoom(client, visibility="listed").id,
        )
        for _ in range(15):
            hog.post("/api/rooms", json={"visibility": "open"})
            ApiRoom(hog, visibility="listed")
        assert (listed(client)[4:], listed(client, "playing")[4:]) == ([room], [game])
        assert (room in client.get("/").text, game in client.get("/").text) == (True, True)
        first = client.get("/api/rooms", params={"status": "waiting", "limit": 4}).json()
        assert listed(client, after=first["next"]) == [room]
