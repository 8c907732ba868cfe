import re

import pytest
from playwright.sync_api import expect
from websockets.sync.client import connect as open_socket

from tests.api import (
    ApiUser,
    bearer,
    game_ids_in,
    problem,
    receive_until,
    sign_in_with_cookie,
)
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, press
from tests.web.safety.visitors import Visitor


@pytest.fixture
def people(server, connect):
    return [Visitor(connect(server), name) for name in ("Ada", "Bob", "Eve")]


def visibility(client, room):
    return client.get(f"/api/rooms/{room}").json()["visibility"]


def test_players_and_spectators_each_have_their_own_chat(people, client):
    ada, bob, eve = people
    room = ada.plays(bob)
    ada.says(room, "my school is")
    eve.says(room, "visit my site")
    assert "my school is" in bob.sees(f"/r/{room}")
    for path in (
        f"/r/{room}",
        f"/api/rooms/{room}/chat",
        f"/r/{room}/spectators",
        f"/report?room={room}&line=1",
    ):
        assert "my school is" not in eve.sees(path)
    assert problem(ApiUser(client).post("reports", room=room, line=1)) == (404, "no_such_line")
    assert ada.client.get(f"/r/{room}/spectators").status_code == 409
    assert "visit my site" not in ada.sees(f"/report?room={room}&line=2")

    ada.presses(room, "resign")
    assert "visit my site" not in ada.sees(f"/r/{room}")
    assert f"/r/{room}/spectators" in ada.sees(f"/r/{room}")
    for path in (f"/r/{room}/spectators", f"/report?room={room}&line=2"):
        assert not re.search("visit my site|Eve", ada.sees(path))
    assert "visit my site" in ada.sees(f"/r/{room}/spectators?all=on")
    ada.presses(room, "offer-rematch")
    bob.presses(room, "accept-rematch")
    rematch = client.get(f"/api/rooms/{room}").json()["rematch"]
    assert [line["text"] for line in client.get(f"/api/rooms/{rematch}/chat").json()] == ["visit my site"]


def test_in_json_too_the_players_chat_is_theirs_and_writing_needs_somebody_to_block(client):
    ada, gran = ApiUser(client), ApiUser(client, "Gran")
    room = ada.post("rooms", seat=0).json()["id"]
    path = f"/api/rooms/{room}/chat"
    nameless = bearer(client.post(f"/api/rooms/{room}/seats").json()["token"])
    assert [
        client.post(path, json={"text": "hi"}, headers=each).status_code for each in ({}, bearer("x"))
    ] == [401] * 2
    client.post(path, json={"text": "from a seat"}, headers=nameless).raise_for_status()
    line = gran.post(f"rooms/{room}/chat", text="from the stands").json()
    assert (line["seat"], line["name"]) == (None, "Gran")
    heard = [
        client.get(path, headers=each).json()
        for each in ({}, bearer(gran.token), bearer(ada.token), nameless)
    ]
    assert [[line["text"] for line in lines] for lines in heard] == [["from the stands"]] * 2 + [
        ["from a seat"]
    ] * 2

    sign_in_with_cookie(client, ada).post("/report", data={"room": room, "seat": 1, "block": "on"})
    assert problem(client.post(path, json={"text": "again"}, headers=nameless)) == (403, "not_welcome")
    assert ada.get(f"rooms/{room}/chat").json() == []


def test_a_challenger_who_was_never_met_is_heard_only_in_set_phrases(people):
    ada, _, eve = people
    ada.makes_a_room()
    ada.client.post("/me/challenges", data={"open_to_all": "on"})
    room = eve.client.post(f"/p/{ada.id}/challenge").headers["location"].removeprefix("/r/")
    eve.says(room, "tell me now")
    people[1].says(room, "tell her now")
    for path in (f"/r/{room}", f"/r/{room}/spectators"):
        assert "tell " not in ada.sees(path)
    ada.send(f"/r/{room}/sit")
    assert "tell " not in ada.sees(f"/r/{room}")


def test_listing_is_not_carried_into_the_next_game(people, client):
    ada, bob, _ = people
    first = ada.plays(bob, game="pylos", size="3", listed="on", open="on")
    assert not re.search('name="(listed|open)" checked', ada.sees("/"))
    ada.presses(first, "resign")
    branch = ada.client.post(f"/r/{first}/branch", data={"ply": 0}).headers["location"].removeprefix("/r/")
    assert {visibility(client, room) for room in (branch, ada.makes_a_room())} == {"unlisted"}
    assert "Public rematch" in ada.sees(f"/r/{first}")
    ada.presses(first, "offer-rematch")
    assert "It is public too." in bob.sees(f"/r/{first}")


def test_whoever_sits_down_in_what_they_saw_as_unlisted_plays_unlisted(people, client):
    ada, bob, _ = people
    room = ada.makes_a_room()
    assert 'name="saw_unlisted"' in bob.sees(f"/r/{room}")
    ada.presses(room, "list")
    assert 'name="saw_unlisted"' not in bob.sees(f"/r/{room}")
    bob.send(f"/r/{room}/sit", saw_unlisted="on")
    assert visibility(client, room) == "unlisted"


@pytest.mark.parametrize("unlisted", ["the game", "its rematch"])
def test_an_unlisted_rematch_is_not_reached_from_a_game_that_strangers_could_find(client, server, unlisted):
    first = ApiUser(client).beats(ApiUser(client), visibility="listed")
    with open_socket(f"{server.socket_url}{first.path}/live") as socket:
        if unlisted == "the game":
            first.post(0, "unlist").raise_for_status()
        second = first.rematch()
        if unlisted == "its rematch":
            receive_until(socket, lambda room: room["rematch"] == second.id)
            second.post(0, "unlist").raise_for_status()
        version = first.state()["version"]
        assert receive_until(socket, lambda room: room["version"] == version)["rematch"] is None
    assert client.get(first.path, headers=bearer(first.tokens[0])).json()["rematch"] == second.id
    for path in (first.path, f"/r/{first.id}", f"/r/{first.id}/embed", f"/private-seat/{first.id}/x"):
        reply = client.get(path)
        assert (reply.is_redirect, second.id in reply.text) == (False, False), path


@pytest.mark.parametrize("way", ["lobby", "play now"])
def test_a_stranger_is_heard_only_in_set_phrases_until_allowed(own_server, connect, way):
    ada, eve = (Visitor(connect(own_server), name) for name in ("Ada", "Eve"))
    if way == "lobby":
        room = eve.plays(ada, open="on")
    else:
        ada.client.post("/play")
        room = eve.client.post("/play").headers["location"].removeprefix("/r/")
    eve.says(room, "where do you live")
    eve.says(room, "Good luck")
    assert "where do you live" not in ada.sees(f"/r/{room}")
    assert ada.sees(f"/r/{room}").count('id="line-') == 1
    assert "until they allow more" in eve.sees(f"/r/{room}")
    assert connect(own_server).get(f"/api/rooms/{room}/chat").json() == []
    ada.presses(room, "allow-chat")
    assert "where do you live" in ada.sees(f"/r/{room}")
    ada.presses(room, "only-phrases")
    assert "where do you live" not in ada.sees(f"/r/{room}")

    ada.client.post("/me/challenges", data={"open_to_all": "on"})
    challenge = eve.client.post(f"/p/{ada.id}/challenge").headers["location"].removeprefix("/r/")
    ada.send(f"/r/{challenge}/sit")
    eve.says(challenge, "tell me now")
    assert "tell me now" not in ada.sees(f"/r/{challenge}")


def test_either_player_unlists_a_game_and_nobody_lists_it_over_their_head(people, client):
    ada, bob, eve = people
    room = ada.plays(bob, listed="on")
    assert room in game_ids_in(eve.sees(f"/p/{ada.id}"))
    assert eve.presses(room, "unlist").status_code == 401
    bob.presses(room, "unlist")
    assert room not in game_ids_in(eve.sees("/") + eve.sees(f"/p/{ada.id}"))
    assert ada.presses(room, "list").status_code == 409


def test_a_game_against_the_computer_is_unlisted_until_the_player_says_otherwise(people, client):
    ada = people[0]
    room, waiting = ada.makes_a_room(computer="on"), ada.makes_a_room()
    ada.send(f"/r/{waiting}/computer", level=1)
    assert {visibility(client, each) for each in (room, waiting)} == {"unlisted"}
    ada.presses(room, "list")
    assert visibility(client, room) == "listed"
    assert (
        visibility(client, client.post("/api/rooms", json={"computer": 1, "seat": 0}).json()["id"])
        == "unlisted"
    )


def test_a_block_hides_what_a_spectator_wrote(people, server, connect):
    ada, bob, eve = people
    room, gran = ada.plays(bob), Visitor(connect(server))
    eve.says(room, "boo hiss")
    assert "boo hiss" in gran.sees(f"/r/{room}")
    gran.client.post("/report", data={"room": room, "line": 1, "block": "on"})
    assert "boo hiss" not in gran.sees(f"/r/{room}")


def test_a_stale_page_does_not_bring_a_forgotten_name_back(people):
    ada = people[0]
    ada.makes_a_room()
    ada.client.post("/me/forget")
    room = ada.makes_a_room(name_shown="Ada")
    assert "Ada" not in ada.sees(f"/api/rooms/{room}")


@pytest.mark.journey
def test_a_child_lists_a_game_and_reports_a_line(visit, server, connect):
    page, eve = visit(server.url, **PHONE), Visitor(connect(server), "Eve")
    press(page, "create")
    switch = page.locator(".invitation").get_by_role("switch")
    expect(switch).not_to_be_checked()
    switch.click()
    expect(page.locator(".invitation")).to_contain_text("Anybody can find this game")
    room = page.url.rpartition("/")[2]
    eve.send(f"/r/{room}/sit", name="Eve")
    eve.says(room, "you stink")
    page.click("#lines [data-action=about-line]")
    expect(page.locator("blockquote")).to_have_text("Eve you stink")
    assert accessibility_problems(page) == []
    press(page, "report")
    expect(page.locator("#notice")).to_contain_text("will read your report")
    expect(page.locator("#lines li")).to_have_count(0)
    assert eve.says(room, "again").status_code == 403
