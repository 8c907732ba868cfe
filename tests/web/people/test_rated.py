"""Rated games, and what keeps them fair."""

import signal
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress

import httpx
import pytest

from app.people.ratings import Rating, after_a_game
from tests.api import ApiRoom, ApiUser, bearer, eventually, problem, sign_in_with_cookie
from tests.rules.reference import GAMES
from tests.server import Server


def test_a_rated_game_changes_both_ratings_once_and_an_unrated_one_neither(ada, bob):
    ada.beats(bob)
    ada.sits_with(bob, rated=True).post(0, "abort").raise_for_status()
    assert (ada.rating, bob.rating) == (None, None)
    room, moves = ada.sits_with(bob, rated=True), GAMES[0]["moves"].split()
    state = room.play_all(" ".join(moves))
    mover = (len(moves) - 1) % 2
    assert room.post(mover, "moves", move=moves[-1], ply=len(moves) - 1).json() == state
    winner, loser = (ada, bob)[:: -1 if state["result"]["winner"] else 1]
    assert (winner.rating, loser.rating["value"]) == (
        {"value": 1662.31, "deviation": 290.32, "games": 1},
        1337.69,
    )
    assert state["ratings"][state["result"]["winner"]] == {"value": 1500, "provisional": True, "change": 162}


def test_a_draw_a_fallen_flag_and_a_rematch_are_rated_too(client, ada, bob):
    room = ada.sits_with(bob, rated=True, clock={"initial": 0.3})
    room.play_all("1a1 1b1")
    eventually(lambda: bob.rating)
    room.post(0, "offers/rematch")
    room.id = room.post(1, "offers/rematch/accept").json()["rematch"]
    assert [rating["value"] for rating in room.state()["ratings"]] == [1662, 1338]
    room.post(0, "offers/draw")
    room.post(1, "offers/draw/accept").raise_for_status()
    assert (bob.rating["games"], 1500 < bob.rating["value"] < 1662) == (2, True)


@pytest.mark.parametrize(
    "options", [{"size": 3}, {"moves": ["1a1"]}, {"computer": 1}, {"game": "stratosphere"}]
)
def test_what_cannot_be_rated(ada, options):
    assert problem(ada.post("rooms", rated=True, **options)) == (422, "not_ratable")


def test_a_rated_game_has_two_different_people_and_no_undo(client, server, connect, ada, bob):
    assert problem(client.post("/api/rooms", json={"rated": True})) == (401, "no_person")
    room = f"rooms/{ada.post('rooms', rated=True, seat=0).json()['id']}"
    assert problem(client.post(f"/api/{room}/seats")) == (401, "no_person")
    assert problem(ada.post(f"{room}/seats")) == (409, "same_person")
    assert problem(ada.post(f"{room}/computer")) == (422, "not_ratable")
    bob.post(f"{room}/seats").raise_for_status()
    ada.post(f"{room}/moves", move="1a1", ply=0).raise_for_status()
    assert problem(ada.post(f"{room}/offers/undo")) == (409, "rated")
    assert (
        sign_in_with_cookie(connect(server), bob).post(ada.post(f"{room}/passes").json()["url"]).status_code
        == 409
    )


def rating_after_wins(count):
    rating = Rating()
    for _ in range(count):
        rating = after_a_game(rating, Rating(), 1, 0)
    return round(rating.value, 2)


@pytest.mark.slow
def test_one_persons_games_that_end_together_on_two_processes_all_count(tmp_path, postgres, connect):
    url = postgres.new_database()
    with Server(tmp_path, database_url=url) as one, Server(tmp_path, database_url=url) as other:
        clients = connect(one), connect(other)
        ada = ApiUser(clients[0])
        tables = [ada.sits_with(ApiUser(clients[0]), rated=True) for _ in range(12)]

        def resign(job):
            return job[0].post(f"{job[1].path}/resign", headers=bearer(job[1].tokens[1])).status_code

        with ThreadPoolExecutor(24) as pool:
            statuses = list(pool.map(resign, [(client, room) for room in tables for client in clients]))
        assert sorted(statuses) == [200] * 12 + [409] * 12
        assert (ada.rating["games"], ada.rating["value"]) == (12, rating_after_wins(12))


def test_a_crash_leaves_each_result_with_its_ratings_or_neither(tmp_path, database_url, connect):
    with Server(tmp_path, database_url=database_url) as server:
        ada = ApiUser(client := connect(server))
        tables = [ada.sits_with(ApiUser(client), rated=True) for _ in range(30)]

        def resign(room):
            with suppress(httpx.TransportError):
                room.post(1, "resign")

        with ThreadPoolExecutor(3) as pool:
            ending = [pool.submit(resign, room) for room in tables]
            ending[8].result()
            server.stop(signal.SIGKILL)
        server.start()
        ended = sum(room.state()["status"] == "finished" for room in tables)
        assert (ada.rating["games"], ada.rating["value"]) == (ended, rating_after_wins(ended))
        for room in tables:
            resign(room)
        assert ada.rating["games"] == 30


def test_no_page_leads_from_a_running_game_between_people_to_the_computer(client):
    room = ApiRoom(client)
    room.play_all("1a1 1b1")

    def position_links():
        html, branch = (
            client.get(f"/r/{room.id}").text,
            client.post(f"/r/{room.id}/branch", data={"ply": 2}),
        )
        return 'data-action="branch"' in html, '/record"' in html, branch.status_code

    assert position_links() == (False, False, 403)
    room.post(0, "resign")
    assert position_links() == (True, True, 303)


def test_a_quick_rated_game_bars_hints_and_reviews_elsewhere_while_it_runs(server, connect, ada, bob):
    finished, browser = ada.beats(bob), sign_in_with_cookie(connect(server), ada)
    alone = ada.post("rooms", computer=1, seat=0).json()["id"]

    def help_given():
        pages = (
            f"/r/{finished.id}/review",
            "/analysis",
            "/analysis?part=values",
            "/puzzles/mistakes?room=x&after=9",
        )
        return [browser.get(path).status_code for path in pages], browser.post(f"/r/{alone}/hint").status_code

    ada.sits_with(bob, rated=True)
    ada.sits_with(bob, clock={"initial": 300})
    quick = ada.sits_with(bob, rated=True, clock={"initial": 300})
    assert help_given() == ([403] * 4, 403)
    quick.post(0, "abort")
    assert help_given() == ([200] * 4, 303)
