import re
from unittest.mock import ANY
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect

from app.study.move_tree import MoveTree
from app.web.board.camera import Camera
from app.web.board.view import BoardView
from app.web.study.views.analysis import AnalysisUrls, AnalysisView
from app.web.study.views.review import ReviewView
from pylos.computer.evaluations import Comparison, Estimate, Look
from pylos.judging.mistakes import Mistake
from pylos.judging.moments import Review
from pylos.judging.reviewing import Reviewing
from pylos.rules.family import game_of
from pylos.rules.history import History
from pylos.text import Text
from tests.api import eventually, review_of
from tests.browser.accessibility import accessibility_problems, tab_to
from tests.browser.actions import (
    PHONE,
    click_move,
    expect_ply,
    expect_status,
    phone,
    press,
    spheres,
    target,
    targets,
    touch,
)

SLOW = {"timeout": 90_000}


def in_address(page, **wanted):
    def query():
        page.wait_for_timeout(1)
        return {name: value for name, (value,) in parse_qs(urlsplit(page.url).query).items()}

    eventually(lambda: query() == wanted)


def badges(page):
    page.check("#show-values")
    found = page.locator("#values:not(.stale) [data-value]")
    expect(found.first).to_be_attached(**SLOW)
    return dict(found.evaluate_all("all => all.map(badge => [badge.dataset.value, badge.textContent])"))


def test_moving_both_sides_branching_off_and_coming_back(visit, server):
    page = visit(f"{server.url}/analysis?moves=1b2+1c3")
    click_move(page, "1b3", 2)
    click_move(page, "1c2", 3)
    in_address(page, moves="1b2 1c3 1b3 1c2")
    page.click("#previous")
    page.click("#previous")
    click_move(page, "1a1", 2)
    in_address(page, moves="1b2 1c3 1a1", main="1b2 1c3 1b3 1c2")
    page.reload()
    assert spheres(page) == {"1b2": 0, "1c3": 1, "1a1": 0}
    page.click("#moves >> text=1c2")
    expect_ply(page, 4)
    in_address(page, moves="1b2 1c3 1b3 1c2", branches="2 1a1")
    page.check("#show-values")
    page.click("#first")
    expect_ply(page, 0)
    second = page.locator("#choices .line a").nth(1)
    move = second.inner_text()
    second.click()
    expect_ply(page, 2)
    assert spheres(page)[move] == 1
    page.keyboard.press("ArrowRight")
    expect_ply(page, 3)
    press(page, "return")
    expect(page.locator(".branch")).to_have_count(2)
    page.click(".branch >> text=1a1 >> nth=-1")
    in_address(page, moves="1b2 1c3 1a1", main="1b2 1c3 1b3 1c2", branches=ANY)
    expect(page.locator(".branch")).to_have_count(2)
    assert accessibility_problems(page) == []


@pytest.mark.journey
def test_values_follow_a_turn_through_its_take_backs_and_can_be_hidden(visit, server, client):
    moves = "1b2 1c3 1b3 1c2 1a2 1d4".split()
    values = client.post("/api/analysis", json={"moves": moves, "every_move": True}).json()["moves"]

    def best(pattern):
        value = next(value for move, value in values.items() if re.match(pattern, move))
        return f"{'+' if value['outcome'] == 'win' else '−'}{value['plies']}"

    page = visit(f"{server.url}/analysis?moves={'+'.join(moves)}", **PHONE)
    assert {cell: label.lstrip("↑") for cell, label in badges(page).items()} == {
        cell: best(cell) for cell in targets(page)
    }
    target(page, "1a3").tap()
    assert badges(page) == {cell: best(f"1a3.*x{cell}") for cell in targets(page)}
    target(page, "1b3").tap()
    assert badges(page) == {cell: best(f"1a3(?=.*x1b3).*x{cell}") for cell in targets(page)}
    press(page, "cancel")
    page.uncheck("#show-values")
    page.reload()
    expect(page.locator("#values")).to_be_hidden()
    assert "wins" not in page.inner_text("main")


@pytest.mark.parametrize("setup", ["size=7&rules=expert", "size=3&sideways=1"])
def test_estimates_arrive_after_the_board_and_say_what_they_are(visit, server, setup):
    page = visit(f"{server.url}/analysis?{setup}")
    click_move(page, "1b2", 0)
    click_move(page, "1a1", 1)
    found = badges(page)
    assert (found.keys(), {label[0] for label in found.values()}) == (targets(page), {"≈"})
    expect_status(page, "(estimate)")
    assert setup in page.url


def test_quick_taps_and_steps_on_a_slow_line_are_all_kept_in_order(visit, relay):
    page = visit(f"{relay.url}/analysis", **PHONE)
    relay.round_trip = 0.5
    touch(page, "1a1", "1b2", "1c3", pace=100)
    page.keyboard.press("ArrowLeft")
    in_address(page, moves="1a1 1b2 1c3", ply="2")
    expect_ply(page, 2)
    assert spheres(page) == {"1a1": 0, "1b2": 1}


def test_playing_on_takes_the_chosen_side_and_ones_own_step(visit, server):
    page = visit(f"{server.url}/analysis?rules=expert")
    page.focus("#board")
    for key in ("Enter", "Enter"):
        page.keyboard.press(key)
    expect_ply(page, 1)
    page.select_option("[name=seat]", "0")
    tab_to(page, "[data-action=play-on]")
    page.keyboard.press("Enter")
    expect(page.locator("#player-1")).to_contain_text("Computer (level 1)")
    expect(page.locator("svg#board")).to_have_attribute("data-ply", "2", **SLOW)
    expect(page.locator(".about h2")).to_contain_text("Expert")


def test_without_scripts(visit, server):
    page = visit(f"{server.url}/analysis?moves=1a1+1d4+1a2+1d3+1b1+1d2", java_script_enabled=False)
    click_move(page, "1b2x1a1", 6)
    page.click("#moves >> text=1d4")
    expect_ply(page, 2)
    assert len(badges(page)) == 14


@pytest.mark.parametrize(
    ("query", "cause"),
    [
        ("moves=1a1+1a1", "Move 2, “1a1”"),
        ("moves=1a1&main=1a1+<b>", "Move 2, “&lt;b&gt;”"),
        ("size=5", "can&#39;t share evenly"),
        ("game=stratosphere", "“game”"),
        ("ply=-1", "“ply”"),
        ("moves=1a1&taps=1a1", "1a1 is not yours"),
    ],
)
def test_a_bad_address_names_its_fault(client, query, cause):
    reply = client.get(f"/analysis?{query}")
    assert (reply.status_code, cause in reply.text) == (422, True)


def test_a_line_with_a_bad_move_opens_as_far_as_it_goes(visit, server):
    page = visit(f"{server.url}/analysis?moves=1b2+1c3+9z9+1a1")
    expect(page.locator(".fault")).to_contain_text("Move 3, “9z9”")
    click_move(page, "1a1", 2)
    in_address(page, moves="1b2 1c3 1a1")
    expect(page.locator(".fault")).to_have_count(0)


def test_a_cell_that_both_moves_touch_has_both_marks():
    before = History.of(game_of(), "1c1 1a1 1d1 1a2 1c2 1b1".split())
    advice = BoardView(before, Camera()).advice("1d2x1d1x1d2", "1d2x1c1x1d1")
    marks = re.findall(r'data-on="(\w+)">.*?data-mark="([\w-]+)"', advice)
    assert sorted(marks) == [
        ("1c1", "slip"),
        ("1d1", "slip"),
        ("1d1", "try-take"),
        ("1d2", "slip"),
        ("1d2", "try-take"),
    ]


@pytest.mark.parametrize(("played", "better", "absent"), [("1a1", "tomb", "blue"), ("tomb", "1a1", "red")])
def test_a_discard_is_not_said_to_be_drawn(played, better, absent):
    game = History.of(game_of("stratosphere"), [played])
    compared = Comparison(better, Estimate(0.5, 500), Estimate(0.1, 100))
    reviewing = Reviewing(game, None)
    reviewing.found = Review(
        {0: Look((compared,), {}, None, (), True)}, [Mistake(0, compared)], None, [0], {}
    )
    view = AnalysisView(AnalysisUrls("/"), MoveTree(game.moves, game.moves, 0, True), game, "en")
    note = ReviewView(view, reviewing, (), [Text("Ann")] * 4).note
    assert ("in blue" in " ".join(map(str, note.sentences))) == (absent != "blue")


@pytest.mark.parametrize("scripts", [True, False])
def test_a_position_is_set_up_sphere_by_sphere(visit, server, scripts):
    page = visit(f"{server.url}/analysis?moves=1a1", **PHONE, java_script_enabled=scripts)
    press(page, "set-up")
    for cell in ("1b1", "1a2", "1a2", "2a1", "2a1"):
        page.locator(f"[data-set-up='{cell}']").tap()
    if scripts:
        expect(page.locator("#verdict")).to_contain_text("2a1 needs four spheres under it. Still empty: 1b2.")
        assert accessibility_problems(page) == []
    press(page, "analyse")
    page.wait_for_url("**turn=dark*")
    expect(page.locator("#verdict")).to_contain_text("Still empty: 1b2.")
    page.locator("[data-set-up='1b2']").tap()
    press(page, "analyse")
    click_move(page, "1d4", 0)
    assert spheres(page) == {"1a1": 0, "1b1": 0, "1b2": 0, "1a2": 1, "2a1": 1, "1d4": 1}


def test_a_game_from_a_set_up_position_is_stored_recorded_and_reviewed(own_server, connect):
    client, position = connect(own_server), "light 1a1 1a2 1b1 dark 1d3 1d4 turn dark"
    form = {"position": position, "computer": "on", "level": 5}
    path = "/api/rooms" + client.post("/analysis/branch", data=form).headers["location"][2:]
    client.post(path.replace("/api/rooms", "/r") + "/move", data={"ply": 0, "undos": 0, "tap": "1c1"})
    eventually(lambda: client.get(path).json()["ply"] == 2, 90)
    client.post(path.replace("/api/rooms", "/r") + "/command", data={"command": "resign"})
    own_server.stop()
    own_server.start()
    room = client.get(path).json()
    assert (room["position"], room["moves"][1][:4]) == (position, "1b2x")
    copy = client.post("/api/records", content=client.get(f"{path}/record").text).json()["id"]
    assert client.get(f"/api/rooms/{copy}").json()["board"] == room["board"]
    assert review_of(client, copy)["mistakes"][0]["reason"]["kind"] == "gives_square"


def test_a_step_leaves_out_the_list_of_moves_that_the_page_has(client):
    query = {"moves": "1a1 1b1 1c1 1d1", "branches": "1 1a2 1a3 2 1b2 1b3"}
    key = re.search(r'id="lines-of-play"[^>]* data-key="(\d+)"', client.get("/analysis", params=query).text)[
        1
    ]

    def has_the_list(**more):
        step = client.get("/analysis", params=query | more, headers={"hx-request": "true", "pylos-list": key})
        return 'id="moves"' in step.raise_for_status().text

    assert (has_the_list(ply=2), has_the_list(ply=2, move="1d4")) == (False, True)


def test_on_a_phone_a_tapped_move_shows_its_board(visit, server):
    page = visit(f"{server.url}/analysis?moves=1a1+1b1+1c1+1d1", **phone(375, 553))
    page.click("#moves >> text=1b1")
    expect_ply(page, 2)
    expect(page.locator("#board")).to_be_in_viewport(ratio=0.95)
    expect(page.locator("#moves [aria-current]")).to_have_text("1b1")
