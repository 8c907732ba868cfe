"""A push service that refuses, hangs and fails, and servers that die."""

import signal
import sqlite3
from contextlib import closing

import pytest
from websockets.sync.client import connect as open_socket

from tests.api import ApiRoom, ApiUser, bearer, eventually
from tests.push_service import HANG
from tests.server import Server
from tests.slow import slow


@pytest.mark.slow
def test_failures_are_tried_again_later_and_later_and_retry_after_holds_back_newer_news_too(
    client, subscribed
):
    ada = subscribed(client, "Ada")
    ada.browser.answers = [(500, {}), (503, {}), (429, {"retry-after": "6"})]
    game = ada.sits_with(ApiUser(client, "Bob"))
    eventually(lambda: len(ada.browser.tried) == 3)
    game.play_all("1a1 1b1 1c1 1d1")
    assert ada.browser.next()["body"].endswith("1d1.")
    first, second, third, last = (push.at for push in ada.browser.tried)
    assert (second - first >= 1, third - second >= 2, last - third >= 6) == (True, True, True)


@pytest.mark.parametrize("status", [slow(404), 410, 307, slow(400)])
def test_gone_drops_the_subscription_and_a_refusal_or_a_redirect_only_the_message(
    server, client, service, subscribed, status
):
    ada, elsewhere = subscribed(client, "Ada"), service.browser()
    ada.browser.answers = [(status, {"location": elsewhere.subscription["endpoint"]})]
    game = ada.sits_with(ApiUser(client, "Bob"))
    eventually(lambda: ada.browser.tried)
    game.play_all("1a1 1b1")
    if status in (404, 410):
        with closing(sqlite3.connect(server.database)) as database:
            query = "SELECT 1 FROM subscriptions WHERE endpoint = ?", [ada.browser.subscription["endpoint"]]
            eventually(lambda: not database.execute(*query).fetchall())
    else:
        assert ada.browser.next()["title"] == "Your move"
    assert (len(ada.browser.tried), elsewhere.tried) == (1 if status in (404, 410) else 2, [])
    assert ada.browser.path not in server.log.read_text()


@pytest.mark.slow
def test_a_service_that_hangs_holds_up_no_move_and_nobody_else(client, subscribed):
    ada, bob = subscribed(client, "Ada"), subscribed(client, "Bob")
    ada.browser.answers = [HANG]
    game = ada.sits_with(bob)
    eventually(lambda: ada.browser.tried)
    game.play_all("1a1")
    assert bob.browser.next()["title"] == "Your move"
    game.play_all("1b1")
    assert len(ada.browser.tried) == 1
    assert ada.browser.next(30)["body"].endswith("1b1.")


@pytest.mark.slow
def test_a_crash_loses_no_message_and_keeps_the_key(tmp_path, database_url, connect, service, subscribed):
    with Server(tmp_path, database_url=database_url, push_origins=service.origin) as server:
        client = connect(server)
        ada, key = subscribed(client, "Ada"), client.get("/api/push-key").json()["key"]
        ada.browser.answers = [HANG]
        game = ada.sits_with(ApiUser(client, "Bob"), clock={"days": 1})
        eventually(lambda: ada.browser.tried)
        game.play_all("1a1 1b1")
        server.stop(signal.SIGKILL)
        server.start()
        assert ada.browser.next(45)["body"].endswith("1b1.")
        assert {push.signer for push in ada.browser.tried} == {key}


@pytest.mark.slow
def test_two_processes_send_each_once_with_one_key_and_know_what_is_open_on_the_other(
    tmp_path, postgres, connect, service, subscribed
):
    settings = {"database_url": postgres.new_database(), "push_origins": service.origin}
    with Server(tmp_path, **settings) as one, Server(tmp_path, **settings) as two:
        clients = connect(one), connect(two)
        people = [subscribed(clients[n % 2], f"P{n}") for n in range(12)]
        games = [each.sits_with(ApiUser(each.client, "Bob")) for each in people]
        for moves in (None, "1a1 1b1", "1c1 1d1"):
            for game in games if moves else ():
                game.play_all(moves)
            assert {each.browser.next()["body"][-4:] for each in people} == {
                f"{moves[-3:]}." if moves else "move"
            }
        assert {len(each.browser.tried) for each in people} == {3}
        assert len({push.signer for each in people for push in each.browser.tried}) == 1

        ada, game, other = people[0], games[0], ApiRoom(clients[0], (people[0], ApiUser(clients[0])))
        ada.browser.next()
        with open_socket(f"{two.socket_url}{game.path}/live", additional_headers=bearer(ada.token)):
            eventually(
                lambda: 'id="presence-0" class="presence here"' in clients[0].get(f"/r/{game.id}").text
            )
            game.play_all("1b2 1a2")
            for moves in ("1a1 1b1", "1c1 1d1"):
                other.play_all(moves)
                assert ada.browser.next()["url"] == f"/r/{other.id}"
