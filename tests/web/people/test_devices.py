"""Joining devices, signing them out, and being forgotten."""

import re
import sqlite3
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from websockets.exceptions import ConnectionClosed

from app.store.followups import AT_ONCE
from tests.api import (
    ApiUser,
    bearer,
    eventually,
    game_ids_in,
    problem,
    recover,
    sign_in_with_cookie,
    user_socket,
)
from tests.server import Server, pylos


def redeem(client, code, user=None):
    return client.post("/api/links/redeem", json={"code": code}, headers=bearer(user.token) if user else {})


def test_a_code_joins_one_device_once(client, ada, bob):
    room, link = ada.sits_with(bob), ada.link()
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: redeem(client, link["code"].lower()), range(6)))
    assert sorted(reply.status_code for reply in replies) == [201, 404, 404, 404, 404, 404]
    (joined,) = [reply.json() for reply in replies if reply.status_code == 201]
    assert (joined["id"], link["expires_in"], link["url"].endswith(link["code"])) == (ada.id, 600, True)
    room.tokens[0] = joined["token"]
    room.play_all("1a1")


def test_a_code_expires_and_no_secret_is_stored(own_server, connect):
    ada = ApiUser(client := connect(own_server))
    code, browser = ada.link()["code"], sign_in_with_cookie(connect(own_server), ada)
    recovery = browser.post("/me/recovery").headers["location"].rpartition("/")[2]
    with closing(sqlite3.connect(own_server.database)) as database, database:
        stored = "".join(database.iterdump())
        database.execute("UPDATE links SET until = until - 601")
    for secret in (ada.token[7:], code, code.replace("-", ""), recovery, browser.cookies["pylos_visitor"]):
        assert secret not in stored
    assert problem(redeem(client, code)) == (404, "no_such_code")


@pytest.mark.slow
def test_only_wrong_codes_count_towards_the_limit_on_every_route(tmp_path, connect):
    with Server(tmp_path, rate_limits="on") as server:
        ada = ApiUser(client := connect(server))
        for _ in range(125):
            ada.token = redeem(client, ada.link()["code"]).raise_for_status().json()["token"]
        tries = (
            lambda: redeem(client, "2222-2222"),
            lambda: client.get("/link/2222-2222"),
            lambda: client.post("/link", data={"code": "2222-2222"}),
        )
        statuses = [attempt().status_code for _ in range(41) for attempt in tries]
        assert statuses == [404] * 120 + [429] * 3
        assert len(ada.get("me/devices").json()) == 20


def test_a_merge_brings_games_scores_rating_blocks_and_devices_along(client, server, connect, ada, bob, cy):
    phone = ApiUser(client, "Phone")
    between, own = ada.beats(phone), ada.beats(bob)
    theirs = [phone.beats(bob, rated=number < 2).id for number in range(AT_ONCE + 3)]
    on, against_myself = phone.sits_with(bob), phone.sits_with(ada, rated=True)
    phone.post(f"people/{cy.id}/block").raise_for_status()
    challenge, rating = bob.post("rooms", opponent=phone.id).json()["id"], phone.rating

    assert redeem(client, ada.link()["code"], phone).json()["id"] == ada.id
    assert set(ada.games(limit=100)) == {between.id, own.id, *theirs, on.id, against_myself.id}
    assert (phone.get("me").json()["id"], ada.rating) == (ada.id, rating)
    assert problem(client.get(f"/api/people/{phone.id}")) == (404, "no_such_person")
    assert on.play_all("1a1")["players"][0]["id"] == ada.id
    assert against_myself.state()["rated"] is False
    assert ada.post(f"rooms/{challenge}/seats").status_code == 201
    assert cy.post(f"rooms/{ada.post('rooms').json()['id']}/seats").status_code == 403
    browser = sign_in_with_cookie(connect(server), ada)
    assert re.findall(r"<dd>(\d+)</dd>", browser.get("/me").text) == [str(AT_ONCE + 4), "0", "0"]
    assert f"0 – {AT_ONCE + 4}" in sign_in_with_cookie(connect(server), bob).get(f"/p/{ada.id}").text


def test_a_bot_and_a_human_stay_apart_and_the_code_stays_good(client, ada):
    code = ada.link()["code"]
    assert problem(redeem(client, code, ApiUser(client, bot=True))) == (409, "bot_and_human")
    assert redeem(client, code).status_code == 201


def test_a_browsers_games_come_along_only_if_it_agreed_to_that(server, connect, ada):
    for agrees in (False, True):
        browser = connect(server)
        room = browser.post("/rooms", data={"name": "Tablet"}).headers["location"][3:]
        url = ada.link()["url"]
        asked = browser.get(url).text
        assert "It now plays as Tablet" in asked
        assert ada.games() == []
        browser.post(
            url, data={"bring": re.search('name="bring" value="(\\w+)"', asked)[1]} if agrees else {}
        )
        assert ada.games() == game_ids_in(browser.get("/me").text) == ([room] if agrees else [])
        assert browser.post(url, follow_redirects=True).url.path == "/me"


def test_a_recovery_link_lasts_until_it_is_replaced(server, connect, ada, bob):
    room, browser = ada.beats(bob), sign_in_with_cookie(connect(server), ada)
    old = browser.post("/me/recovery").headers["location"]
    for _ in range(2):
        cleared = connect(server)
        assert "Is this you?" in cleared.post("/recover", data={"link": server.url + old}).text
        assert game_ids_in(recover(cleared, old).text) == [room.id]
    new = browser.post("/me/recovery").headers["location"]
    assert [recover(connect(server), link).status_code for link in (old, new)] == [404, 200]


def test_a_saved_recovery_link_with_the_secret_in_its_path_still_works(server, connect, ada, bob):
    room, browser, cleared = ada.beats(bob), sign_in_with_cookie(connect(server), ada), connect(server)
    made = browser.post("/me/recovery", follow_redirects=True)
    secret = re.search(r'value="http[^"]*/recover#([^"]+)"', made.text)[1]
    assert (made.url.raw_path, secret in browser.get("/recover").text) == (b"/recover", False)
    assert "Is this you?" in cleared.get(f"/recover/{secret}").text
    assert game_ids_in(cleared.post(f"/recover/{secret}", follow_redirects=True).text) == [room.id]


def test_a_device_that_is_signed_out_loses_its_seats_its_codes_and_its_socket(
    client, server, connect, ada, bob
):
    room, browser = ada.sits_with(bob), sign_in_with_cookie(connect(server), ada)
    room.play_all("1a1 1b1")
    (program,), code = (
        [each["id"] for each in ada.get("me/devices").json() if each["current"]],
        ada.link()["code"],
    )
    with user_socket(server, ada) as until:
        until(lambda news: news["games"])
        browser.post(f"/me/devices/{program}/sign-out")
        with pytest.raises(ConnectionClosed):
            until(lambda _: False)
    assert problem(room.post(0, "moves", move="1c1", ply=2)) == (401, "no_seat")
    assert redeem(client, code).status_code == 404
    assert game_ids_in(browser.get("/me").text) == [room.id]
    assert problem(bob.delete(f"me/devices/{program}")) == (404, "no_such_device")


def test_not_you_starts_afresh_and_the_old_cookie_is_worth_nothing(server, connect, ada, bob):
    room, browser = ada.sits_with(bob), sign_in_with_cookie(connect(server), ada)
    thief = connect(server, cookies=dict(browser.cookies))
    assert 'value="Ada"' not in browser.post("/me/not-you", follow_redirects=True).text
    for device in (browser, thief):
        device.post(f"/r/{room.id}/command", data={"command": "resign"})
    assert room.state()["status"] == "playing"


def test_forgetting_leaves_no_name_word_or_secret_and_the_opponent_their_games(own_server, connect):
    client = connect(own_server)
    gone, bob, cy = ApiUser(client, "Zebedee"), ApiUser(client, "Bob"), ApiUser(client, "Cy")
    old = [gone.beats(bob) for _ in range(AT_ONCE + 1)]
    old[0].post(0, "chat", text="quokka")
    client.post(f"{old[0].path}/chat", json={"text": "quokka"}, headers=bearer(old[0].seat_tokens[0]))
    old[0].post(1, "chat", text="kept")
    old[0].post(0, "offers/rematch")
    rematch = old[0].post(1, "offers/rematch/accept").json()["rematch"]
    on, watched = gone.sits_with(bob, rated=True), bob.sits_with(cy)
    on.play_all("1a1 1b1")
    sign_in_with_cookie(connect(own_server), gone).post(f"/r/{watched.id}/chat", data={"text": "quokka"})
    challenge, waiting = bob.post("rooms", opponent=gone.id).json()["id"], gone.post("rooms").json()["id"]
    assert "quokka" in client.get(f"{watched.path}/chat").text

    assert gone.delete("me").status_code == 204
    assert (gone.get("me").status_code, client.get(f"/api/people/{gone.id}").status_code) == (401, 404)
    with closing(sqlite3.connect(own_server.database)) as database:
        assert re.findall(f"Zebedee|quokka|{gone.id}", "".join(database.iterdump())) == []
    assert set(bob.games(limit=100)) == {*(game.id for game in old), rematch, on.id, watched.id}
    assert [line["text"] for line in bob.get(f"rooms/{rematch}/chat").json()] == ["kept"]
    assert (on.state()["result"], bob.rating["games"]) == ({"winner": 1, "reason": "resignation"}, 1)
    assert {client.get(f"/api/rooms/{room}").json()["status"] for room in (challenge, waiting, rematch)} == {
        "finished"
    }
    assert problem(old[1].post(1, "offers/rematch")) == (409, "no_rematch")
    assert (
        client.post(f"{old[1].path}/offers/rematch", headers=bearer(old[1].seat_tokens[0])).status_code == 401
    )
    assert sign_in_with_cookie(connect(own_server), bob).get("/me").status_code == 200


def test_a_removal_that_a_crash_cut_short_is_finished_after_it(own_server, connect):
    client = connect(own_server)
    ada = ApiUser(client, "Ada")
    room = ada.sits_with(ApiUser(client))
    own_server.stop()
    with closing(sqlite3.connect(own_server.database)) as database, database:
        database.execute("UPDATE people SET gone = 1 WHERE id = ?", [ada.id])
        database.execute("INSERT INTO followups (kind, subject) VALUES ('handover', ?)", [ada.id])
    own_server.start()
    eventually(lambda: room.state()["players"][0]["name"] == "")
    assert room.state()["status"] == "finished"


@pytest.mark.slow
def test_the_host_removes_a_person_while_the_site_is_served(tmp_path, database_url, connect):
    with Server(tmp_path, database_url=database_url) as server:
        client = connect(server)
        ada, bob = ApiUser(client, "Ada"), ApiUser(client)
        room = ada.sits_with(bob)
        room.play_all("1a1 1b1")
        done = pylos(tmp_path, "forget", f"{server.url}/p/{ada.id}", database_url=database_url)
        assert (done.stdout, done.stderr) == (f"Forgot person {ada.id}\n", "")
        assert (room.state()["players"][0]["name"], room.state()["result"]["winner"]) == ("", 1)
        assert room.post(0, "moves", move="1c1", ply=2).status_code == 401
        again = pylos(tmp_path, "forget", ada.id, database_url=database_url)
        assert (again.returncode, "there is no person" in again.stderr) == (1, True)


@pytest.mark.slow
def test_people_who_never_played_are_swept(tmp_path, connect):
    with Server(tmp_path, unplayed_days=3 / 86400) as server:
        client = connect(server)
        ada, bob, bot = ApiUser(client), ApiUser(client), ApiUser(client, bot=True)
        ada.beats(bob)
        with user_socket(server, bot):
            idle = ApiUser(client)
            idle.post("rooms")
            eventually(lambda: client.get(f"/api/people/{idle.id}").status_code == 404)
            assert [one.get("me").status_code for one in (ada, bob, bot, idle)] == [200, 200, 200, 401]
