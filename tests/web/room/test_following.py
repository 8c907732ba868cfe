"""A spectator sees at a glance who is ahead, wherever the game is watched."""

import re

import pytest
from playwright.sync_api import expect

from app.web.board.lead import lead_graph, lead_in
from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.api import ApiTournament, ApiUser
from tests.browser.accessibility import accessibility_problems
from tests.browser.actions import PHONE, expect_ply, press, sit_down, wait_for_socket

GAME = "1a1 1d4 1b1 1d3 1a2 1c4 1b2x1a1x1b1 1c2 1c3 1d1 1a2-2c3"
DESKTOP = {"viewport": {"width": 1280, "height": 720}}


def test_the_lead_is_fair_for_whose_turn_it_is():
    game = History.of(game_of(), GAME.split())
    leads = [tuple(lead_in(game.positions[ply])) for ply in (0, 1, 7, 8, 11)]
    assert leads == [(0, None, 0), (-1, None, 0), (1, 0, 2), (2, 0, 2), (2, 0, 3)]
    graph = lead_graph(game)
    assert [re.findall(r"M([\d.]+)", path) for path in (graph.squares, graph.raises)] == [["6.5"], ["10.5"]]


def test_a_room_the_tv_and_an_embed_tell_the_lead_and_the_last_turn_by_name(own_server, connect):
    client = connect(own_server)
    room = ApiUser(client, "Ada").sits_with(ApiUser(client, "Maximilian Müller"), visibility="listed")
    room.play_all(GAME)
    for path in (f"/r/{room.id}", "/tv", f"/r/{room.id}/embed"):
        html = client.get(path).text
        assert re.findall(r'data-lead="(-?\d+)"', html) == ["2"]
        assert all(words in html for words in ("Ada leads", "Ada raised a sphere"))
        assert re.search("Maximilian (is thinking|to play)", html)
        assert ('class="raises"' in html) == (not path.endswith("embed"))


def test_a_latecomer_watches_from_the_start_and_is_then_live(visit, client, server):
    room = ApiUser(client, "Ada").sits_with(ApiUser(client, "Bob"))
    room.play_all(GAME)
    page = visit(f"{server.url}/r/{room.id}", **DESKTOP)
    wait_for_socket(page)
    assert accessibility_problems(page) == []
    press(page, "catch-up")
    expect(page.locator("#lead")).to_contain_text("Level in spheres")
    room.play_all("1a1")
    expect_ply(page, 12)
    room.play_all("1a2")
    expect_ply(page, 13)
    expect(page.locator("#lead")).to_have_attribute("data-lead", "2")
    assert page.evaluate("document.documentElement.scrollHeight") <= 720


def test_a_players_page_fits_and_brings_the_field_for_moves_with_a_key(visit, client):
    page, _ = sit_down(visit, client, device=DESKTOP)
    assert page.evaluate("document.documentElement.scrollHeight") <= 720
    for hidden in ("[name=typed]", "[data-action=about-name]", "[data-lead]"):
        expect(page.locator(hidden)).to_be_hidden()
    page.click("#player-1 b")
    expect(page.locator("[data-action=about-name]")).to_be_visible()
    page.keyboard.press("Escape")
    page.keyboard.type("1b2\n")
    expect_ply(page, 1)


def test_only_a_visitor_of_its_tournament_is_led_back_and_to_the_next_board(client, server, connect):
    event = ApiTournament(client, players=4)
    first, second = (game["room"] for game in event.start())
    stranger = connect(server).get(f"/r/{first}").text
    assert ("2B · Round 1" in stranger.partition("<body>")[2], event.id in stranger) == (True, False)
    client.get(f"/t/{event.id}")
    for here, following in ((first, second), (second, first)):
        link = re.search(r'href="([^"]+)" data-action="next-board"', client.get(f"/r/{here}").text)[1]
        assert client.get(link).headers["location"] == f"/r/{following}"


def test_the_projector_shows_reserves_enlarges_a_board_and_ends_on_the_last(visit, client, server):
    event = ApiTournament(client, players=15)
    event.add_player("Wolfeschlegelsteinhausen")
    games = event.start()
    event.act(games[0], "light", "moves", move="1a1", ply=0)
    page, boards = visit(f"{server.url}/t/{event.id}/screen", **DESKTOP), "#boards li:visible"
    expect(page.locator("[data-lead]")).to_have_count(8)
    expect(page.locator("#boards li").first.locator("[data-reserve] b")).to_have_text(["14", "15"])
    lines = (
        "(name) => { const r = new Range(); r.selectNodeContents(name); return r.getClientRects().length }"
    )
    assert page.locator("#boards .wall-name", has_text="Wolfe").evaluate(lines) == 1
    assert accessibility_problems(page) == []
    page.clock.install()
    page.locator(".view").nth(2).press("Enter")
    expect(page.locator(boards)).to_have_count(1)
    page.clock.fast_forward(16_000)
    expect(page.locator(boards)).to_have_count(8)
    event.light_wins(*games[1:])
    expect(page.locator("[data-over]")).to_have_count(7)
    page.clock.fast_forward(7000)
    expect(page.locator(f"{boards} .commentary:visible")).to_contain_text("placed a sphere")


@pytest.mark.parametrize("size", [(390, 844), (375, 553)])
def test_on_a_phone_a_visitor_first_finds_games_and_people_who_wait(visit, own_server, connect, size):
    client, phone = connect(own_server), PHONE | {"viewport": {"width": size[0], "height": size[1]}}
    for number in range(5):
        ApiUser(client, f"Player {number}").post("rooms", visibility="open").raise_for_status()
    page = visit(own_server.url, **phone)
    for control in ("#open a", "[data-action=create]"):
        expect(page.locator(control).first).to_be_in_viewport(ratio=1)
    event = ApiTournament(client, players=12)
    event.start()
    page.goto(f"{own_server.url}/t/{event.id}")
    expect(page.locator(".score.on").first).to_be_in_viewport()


def test_play_now_gives_a_lone_visitor_the_computer_while_the_search_goes_on(visit, own_server):
    page = visit(own_server.url)
    expect(page.locator("#seekers")).to_contain_text("the computer until")
    press(page, "play-now")
    expect(page.locator("#searching")).to_be_visible()
    press(visit(own_server.url), "play-now")
    expect(page.locator("#opponent")).to_contain_text("Somebody wants to play!")
