"""Who is told of what. That nothing was sent shows in the next message being a later one."""

import re

import pytest
from websockets.sync.client import connect as open_socket

from tests.api import ApiRoom, ApiTournament, ApiUser, bearer, problem, sign_in_with_cookie
from tests.server import Server
from tests.web.safety.visitors import sign_in_as_host

DAYS = {"days": 3}


def says(user):
    message = user.browser.next()
    return message["title"], message["body"]


def test_a_slow_game_from_its_seat_to_its_rematch(client, subscribed):
    ada, bob = subscribed(client, "Ada"), subscribed(client, "<b>Bob", "it")
    game = ada.sits_with(bob, clock=DAYS)
    assert ada.browser.next() == {
        "title": "<b>Bob took the seat",
        "body": "Your move",
        "url": f"/r/{game.id}",
        "lang": "en",
    }
    game.play_all("1a1")
    assert says(bob)[0] == "Tocca a te"
    game.play_all("1b2")
    assert says(ada) == ("Your move", "<b>Bob played 1b2.")
    game.post(1, "offers/draw")
    assert says(ada) == ("<b>Bob offers a draw.", "Your move")
    game.post(1, "resign")
    assert says(ada) == ("You win as Light!", "<b>Bob resigned.")
    game.post(0, "offers/rematch")
    assert "Ada" in says(bob)[0]
    challenge = bob.post("rooms", opponent=ada.id, clock=DAYS).json()["id"]
    assert says(ada) == ("<b>Bob challenges you", "Pylos 4×4 · Classic · 3 days a move")
    ada.post(f"rooms/{challenge}/decline")
    assert bob.browser.next()["url"] == f"/r/{challenge}"
    urgencies = [push.headers["urgency"] for push in ada.browser.accepted]
    assert urgencies == ["high", "normal", "high", "normal", "high"]
    assert len({push.headers["authorization"] for push in ada.browser.accepted}) == 1


def test_somebody_who_is_forgotten_is_not_named(client, subscribed):
    for _ in range(5):
        ada, gone = subscribed(client, "Ada"), ApiUser(client, "Zebedee")
        gone.sits_with(ada, moves=["1a1", "1b1"]).play_all("1c1")
        assert says(ada)[0] == "Your move"
        gone.delete("me").raise_for_status()
        assert "Zebedee" not in str(says(ada))


@pytest.mark.parametrize(
    "environment",
    [{"ALL_PROXY": "socks5://127.0.0.1:9"}, {"NO_PROXY": "fd00::/8,::1/128"}],
    ids=["socks", "ipv6"],
)
def test_an_unusual_proxy_setting_stops_nothing(tmp_path, service, connect, subscribed, environment):
    server = Server(tmp_path, push_origins=service.origin)
    server.environment |= environment
    with server:
        ada = subscribed(client := connect(server), "Ada")
        ada.sits_with(ApiUser(client, "Bob"))
        assert says(ada)[0] == "Bob took the seat"


@pytest.mark.slow
def test_a_quick_game_tells_of_low_time_and_the_result_but_not_of_moves(client, subscribed):
    ada = subscribed(client, "Ada")
    game = ada.sits_with(ApiUser(client, "Bob"), clock={"initial": 10})
    assert says(ada)[0] == "Bob took the seat"
    game.play_all("1a1 1b1")
    assert says(ada) == ("Your time is running low", "Against Bob.")
    assert says(ada) == ("You lose. Bob wins", "Against Bob. You ran out of time.")
    assert (ada.browser.accepted[1].headers["urgency"], int(ada.browser.accepted[1].headers["ttl"]) <= 3) == (
        "high",
        True,
    )


def test_nothing_is_sent_for_an_open_game_unless_its_tab_is_hidden(server, client, subscribed):
    ada, bob = subscribed(client, "Ada"), ApiUser(client, "Bob")
    game, other = ada.sits_with(bob), ada.sits_with(bob)
    assert {ada.browser.next()["url"] for _ in range(2)} == {f"/r/{game.id}", f"/r/{other.id}"}
    with open_socket(f"{server.socket_url}{game.path}/live", additional_headers=bearer(ada.token)) as page:
        page.recv()
        game.play_all("1a1 1b1")
        for moves in ("1a1 1b1", "1c1 1d1"):
            other.play_all(moves)
            assert ada.browser.next()["url"] == f"/r/{other.id}"
        page.send("hidden")
        page.ping().wait()
        game.play_all("1c1 1d1")
        assert ada.browser.next()["url"] == f"/r/{game.id}"


def test_a_round_calls_its_players_to_a_room_or_a_wooden_board_without_names(client, subscribed):
    tournament, players = (
        ApiTournament(client, 0),
        [subscribed(client, name) for name in ("Ada", "Bob", "Cy")],
    )
    for player in players:
        player.post(f"tournaments/{tournament.id}/players", name=f"Pupil {player.id}").raise_for_status()
    tournament.command("players", name="Wood", wooden=True)
    (room,) = [game["room"] for game in tournament.start() if game["room"]]
    messages = [player.browser.next() for player in players]
    assert sorted(message["url"] for message in messages) == [
        f"/r/{room}",
        f"/r/{room}",
        f"/t/{tournament.id}",
    ]
    assert ({message["title"] for message in messages}, "Pupil" in str(messages)) == (
        {"Your game has begun"},
        False,
    )


def test_a_subscription_goes_with_its_device_its_person_and_the_limit(client, service, subscribed):
    ada, bob, witness = subscribed(client, "Ada"), subscribed(client, "Bob"), subscribed(client, "Cy")
    phone = client.post("/api/links/redeem", json={"code": ada.link()["code"]}).json()["token"]
    game = ApiRoom(client, (ada, witness))
    ada.browser.next()
    browsers = [service.browser() for _ in range(11)]
    (first,) = [device["id"] for device in ada.get("me/devices").json() if device["current"]]
    client.delete(f"/api/me/devices/{first}", headers=bearer(phone)).raise_for_status()
    for browser in browsers:
        client.post("/api/me/push-subscriptions", json=browser.subscription, headers=bearer(phone))
    game.tokens[0] = phone
    game.play_all("1a1 1b1")
    assert {browser.next()["title"] for browser in browsers[1:]} == {"Your move"}
    assert (len(ada.browser.tried), browsers[0].tried) == (1, [])

    ApiRoom(client, (witness, bob)).play_all("1a1 1b1")
    bob.delete("me").raise_for_status()
    told = len(bob.browser.tried)
    while "win" not in witness.browser.next()["title"]:
        pass
    assert not any("lose" in push.content["title"] for push in bob.browser.tried[told:])


def test_bad_subscriptions_and_the_switch(client, service, tmp_path, connect):
    ada, good = ApiUser(client), service.browser().subscription
    for change, expected in (
        ({"endpoint": "https://push.example.test/x"}, "unlisted_push_service"),
        ({"keys": good["keys"] | {"auth": "AAAA"}}, "bad_push_keys"),
        ({"keys": good["keys"] | {"p256dh": "B" + "A" * 86}}, "bad_push_keys"),
        ({"keys": good["keys"] | {"p256dh": "é"}}, "bad_push_keys"),
        ({"keys": None}, "malformed_request"),
    ):
        assert problem(ada.post("me/push-subscriptions", **good | change)) == (422, expected)
    assert problem(client.post("/api/me/push-subscriptions", json=good)) == (401, "no_person")
    with Server(tmp_path, push="off", push_origins=service.origin) as server:
        off = connect(server)
        assert problem(ApiUser(off).post("me/push-subscriptions", **good)) == (403, "turned_off")
        assert 'id="notify"' not in off.post("/rooms", follow_redirects=True).text


def test_the_sites_host_hears_of_a_report(client, server, connect, subscribed):
    host, ada = subscribed(client, "Host"), subscribed(client, "Ada")
    sign_in_as_host(server, sign_in_with_cookie(connect(server), host))
    ada.post("reports", person=ApiUser(client, "Eve").id, reason="rude").raise_for_status()
    message = host.browser.next()
    assert (message["title"], message["url"]) == ("Reports that wait for you: 1", "/admin")
    assert not re.search("Eve|Ada|rude", str(message))
    ada.sits_with(host, clock=DAYS)
    assert says(ada)[0] == "Host took the seat"
