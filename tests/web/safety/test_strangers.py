import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom, ApiTournament, ApiUser, game_ids_in, problem, sign_in_with_cookie
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, press
from tests.server import Server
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
    assert "visit my site" in ada.sees(f"/r/{room}/spectators")
    ada.presses(room, "offer-rematch")
    bob.presses(room, "accept-rematch")
    rematch = client.get(f"/api/rooms/{room}").json()["rematch"]
    assert [line["text"] for line in client.get(f"/api/rooms/{rematch}/chat").json()] == ["visit my site"]


def test_a_room_made_through_json_keeps_one_chat(client):
    room = ApiRoom(client)
    room.post(0, "chat", text="hello all")
    assert [line["text"] for line in client.get(f"{room.path}/chat").json()] == ["hello all"]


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
    room = ada.plays(bob)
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
        == "listed"
    )


def test_a_block_hides_what_a_spectator_wrote(people, server, connect):
    ada, bob, eve = people
    room, gran = ada.plays(bob), Visitor(connect(server))
    eve.says(room, "boo hiss")
    assert "boo hiss" in gran.sees(f"/r/{room}")
    gran.client.post("/report", data={"room": room, "line": 1, "block": "on"})
    assert "boo hiss" not in gran.sees(f"/r/{room}")


def test_an_obscene_name_is_anonymous_everywhere_and_its_owner_is_told(tmp_path, connect):
    with Server(tmp_path, blocked_words="Mr Snape, dummy") as server:
        client = connect(server)
        for name in ("Sh1thead", "mr. snape"):
            owner, bob = ApiUser(client, name), ApiUser(client, "Bob")
            room, tournament = owner.sits_with(bob), ApiTournament(client, 1, name=name)
            room.post(0, "chat", text="hi")
            tournament.add_player(name)
            game = tournament.start()[0]["room"]
            pages = f"/ /r/{room.id} /r/{game} /p/{owner.id} /t/{tournament.id} /t/{tournament.id}/players/1"
            routes = f"rooms rooms/{room.id} rooms/{room.id}/chat rooms/{room.id}/record people/{owner.id}"
            routes += f" {tournament.path} {tournament.path}/standings.csv"
            for path in [*pages.split(), *(f"/api/{each}" for each in routes.split())]:
                assert name not in client.get(path).raise_for_status().text, path
            assert (owner.get("me").json()["name"], owner.get("me").json()["name_is_hidden"]) == (name, True)
            assert "data-name-hidden" in sign_in_with_cookie(connect(server), owner).get(f"/r/{room.id}").text


def test_a_stale_page_does_not_bring_a_forgotten_name_back(people):
    ada = people[0]
    ada.makes_a_room()
    ada.client.post("/me/forget")
    room = ada.makes_a_room(name_shown="Ada")
    assert "Ada" not in ada.sees(f"/api/rooms/{room}")


@pytest.mark.journey
def test_a_child_unlists_a_game_and_reports_a_line(visit, server, connect):
    page, eve = visit(server.url, **PHONE), Visitor(connect(server), "Eve")
    press(page, "create")
    switch = page.locator(".invitation").get_by_role("switch")
    expect(switch).to_be_checked()
    switch.click()
    expect(page.locator(".invitation")).to_contain_text("Not on the home page")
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
