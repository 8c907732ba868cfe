"""Rounds, rooms and results are written once, through crashes and with two processes."""

import json
import random
import signal
import sqlite3
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress

import httpx
import pytest
from sqlalchemy import text
from websockets.sync.client import connect as open_socket

from app.store.database import connect as open_database
from tests.api import ApiTournament, bearer, eventually
from tests.server import Server


def check_whole(tournament, database_url):
    """Every game has its room and every room its game, with the same result."""
    state = tournament.state()
    games = {game["room"]: game for each in state["rounds"] for game in each["games"]}
    engine = open_database(database_url)
    with engine.connect() as connection:
        assert set(connection.scalars(text("SELECT id FROM rooms"))) == games.keys()
    engine.dispose()
    assert all(len(each["games"]) == len(tournament.players) // 2 for each in state["rounds"])
    assert all(tournament.room(game)["result"] == game["result"] for game in games.values())
    assert sum(tournament.column("score").values()) == sum(bool(game["result"]) for game in games.values())
    return state


@pytest.mark.slow
def test_killed_at_a_rounds_start_and_in_mid_round(tmp_path, database_url, connect):
    rng = random.Random(1)
    with Server(tmp_path, database_url=database_url) as server:
        tournament = ApiTournament(connect(server), 16, rounds=3, rated=True)

        def killed_during(*tasks):
            def tried(task):
                with suppress(httpx.TransportError):
                    task()

            killer = threading.Timer(rng.uniform(0.003, 0.03), server.stop, [signal.SIGKILL])
            killer.start()
            with ThreadPoolExecutor(8) as pool:
                list(pool.map(tried, tasks))
            killer.join()
            server.start()
            check_whole(tournament, database_url)

        for number in (1, 2, 3):
            killed_during(lambda number=number: tournament.start(number))
            games = tournament.start(number)
            killed_during(*(lambda game=game: tournament.act(game, "dark", "resign") for game in games))
            for game in games:
                tournament.act(game, "dark", "resign")
        assert check_whole(tournament, database_url)["status"] == "finished"
        assert {player.rating["games"] for player in tournament.players} == {3}


@pytest.mark.slow
def test_deadlines_survive_a_restart_and_the_outage_is_given_back(own_server, connect):
    client = connect(own_server)
    resting, arena = (
        ApiTournament(client, 4, between_rounds=4),
        ApiTournament(client, 2, format="arena", minutes=0.07, first_move=4),
    )
    resting.light_wins(*resting.start())
    (game,) = arena.start()
    own_server.stop(signal.SIGKILL)
    with closing(sqlite3.connect(own_server.database)) as database, database:
        # An hour's outage: to the next start, all that was stored lies that much further back.
        database.execute(
            "UPDATE uptime SET alive_at = alive_at - 3600, downtime = downtime - 3600, given_until = 0"
        )
    own_server.start()
    assert (len(resting.state()["rounds"]), arena.room(game)["result"]) == (1, None)
    eventually(lambda: len(resting.state()["rounds"]) == 2)
    eventually(lambda: arena.state()["status"] == "finished")
    assert arena.room(game)["result"] == {"winner": None, "reason": "no_start"}


@pytest.mark.slow
def test_two_processes_start_each_round_once_and_both_hear_of_it(tmp_path, postgres, connect):
    url = postgres.new_database()
    with Server(tmp_path, database_url=url) as one, Server(tmp_path, database_url=url) as other:
        clients = connect(one), connect(other)
        tournament = ApiTournament(clients[0], 12, rounds=3, between_rounds=0)

        def post(at, person, path, **body):
            return clients[at % 2].post(f"/api/{path}", json=body or None, headers=bearer(person.token))

        def resign(at, game):
            post(at, tournament.host, f"{tournament.path}/{'pause' if at % 4 < 2 else 'resume'}")
            return post(at, tournament.people[game["dark"]], f"rooms/{game['room']}/resign").status_code

        with (
            ThreadPoolExecutor(12) as pool,
            open_socket(f"{other.socket_url}/api/{tournament.path}/live") as socket,
        ):
            started = pool.map(
                lambda at: post(at, tournament.host, f"{tournament.path}/rounds", number=1), range(6)
            )
            assert len({reply.text for reply in started}) == 1
            for number in range(3):
                games = eventually(lambda number=number: tournament.state()["rounds"][number:])[0]["games"]
                twice = [game for game in games for _ in range(2)]
                assert sorted(pool.map(resign, range(12), twice)) == [200] * 6 + [409] * 6
                tournament.command("resume")
            while json.loads(socket.recv(15))["status"] != "finished":
                pass
        assert len(check_whole(tournament, url)["rounds"]) == 3
