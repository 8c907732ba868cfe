"""What the page tells somebody who has never played."""

import json
import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.web.study.lessons.stratosphere import STRATOSPHERE
from pylos.rules.family import game_of
from pylos.rules.history import History
from tests.api import ApiRoom, ApiTournament, ApiUser, sign_in_with_cookie
from tests.browser.actions import (
    BEFORE_A_RAISE,
    BEFORE_A_SQUARE,
    PHONE,
    click_move,
    expect_ply,
    expect_status,
    phone,
    press,
    sit_down,
    target,
    wait_for_socket,
)

SQUARE = "1a1 1a2 1b1 1b2"
NOBODY_SAVES = list(game_of().pyramid.names)
LIGHT_SAVES_TWO = [*BEFORE_A_SQUARE, "1b2x1a1x1b2"]


def part(page, name):
    return re.sub(r"<[^>]+>", "", re.search(rf'id="{name}"[^>]*>(.*?)</p>', page, re.DOTALL)[1])


def filled_up(moves):
    """Plays on to the end with placements alone."""
    history = History.of(game_of(), moves)
    while not history.outcome:
        history = history.play(min(history.game.legal_moves(history.position), key=len))
    return " ".join(history.moves)


@pytest.mark.parametrize("size", [(390, 844), (375, 553), (667, 375), (1280, 720)])
def test_the_invitation_shows_the_ideas_and_the_seat_on_its_first_screen(visit, client, size):
    page = visit(client.post("/api/rooms", json={"name": "Ada"}).json()["url"], **phone(*size))
    ideas = page.locator(".primer li")
    expect(ideas).to_contain_text(["Reach the top", "Raise a sphere", "Make a square"])
    for each in (*ideas.all(), page.locator("[data-action=sit]")):
        expect(each).to_be_in_viewport(ratio=1)


@pytest.mark.journey
def test_a_square_is_outlined_for_everybody_until_the_next_move(visit, client):
    page, opponent = sit_down(visit, client, device=PHONE, moves=BEFORE_A_SQUARE)
    watcher = visit(page.url)
    wait_for_socket(watcher)
    own, watched = (each.locator("#board [data-square]") for each in (page, watcher))
    expect(own).to_have_count(0)
    target(page, "1b2").click()
    expect(own).to_have_attribute("data-square", SQUARE)
    press(page, "cancel")
    expect(own).to_have_count(0)
    click_move(page, "1b2x1a1x1b2", 6)
    for outline in (own, watched):
        expect(outline).to_have_attribute("data-square", SQUARE)
        expect(outline).to_be_visible()
    expect(watcher.locator("#last-move")).to_have_text("Light made a square and took back two.")
    expect(watcher.locator("#reserve-0 b.gained")).to_have_text("+2")
    opponent("moves", move="1c1", ply=7)
    expect(page.locator("#last-move")).to_have_text(
        "You made a square and took back two. Dark placed a sphere."
    )
    expect(watcher.locator("#board [data-square], .gained")).to_have_count(0)
    expect(page.locator("#maps")).to_be_in_viewport(ratio=0.9)


@pytest.mark.parametrize(
    ("options", "moves", "words", "outlines"),
    [
        ({}, [*BEFORE_A_RAISE, "1d4-2a1"], "Light raised a sphere, and so saved one.", []),
        ({}, [*BEFORE_A_RAISE, "2a1"], "Light placed a sphere on level 2.", []),
        ({}, [*BEFORE_A_SQUARE, "1b2"], "Light made a square, but took nothing back.", [SQUARE]),
        ({"rules": "basic"}, [*BEFORE_A_SQUARE, "1b2"], "Light placed a sphere.", []),
        (
            {"rules": "expert"},
            "1a1 1a4 1b1 1b4 1c1 1c3 1d1x1a1".split(),
            "Light made a line and took back one.",
            ["1a1 1b1 1c1 1d1"],
        ),
        (
            {},
            "1a1 1a4 1a2 1b4 1c1 1c4 1c2 1d4 1b1 1d1 1b2x1a1".split(),
            "Light made a square and took back one.",
            [SQUARE, "1b1 1b2 1c1 1c2"],
        ),
    ],
)
def test_words_and_outlines_say_what_a_turn_did(client, options, moves, words, outlines):
    page = client.get(f"/r/{ApiRoom(client, moves=moves, **options).id}").text
    assert part(page, "last-move") == words
    assert re.findall('data-square="(.*?)"', page) == outlines


def test_the_end_tells_who_saved_what_and_everything_agrees(client):
    ada, bob = ApiUser(client, "Ada"), ApiUser(client, "Bob")
    room = ada.sits_with(bob)
    assert room.play_all(filled_up(LIGHT_SAVES_TWO))["result"] == {"winner": 0, "reason": "no_moves"}
    sign_in_with_cookie(client, bob)
    page = client.get(f"/r/{room.id}").text
    assert re.search(r"You saved (no spheres|one sphere)\. Ada saved 2 spheres\.", page)
    assert re.search(r'<a href="\?ply=7">.*?Move 4: square <b>\+2</b>', page)
    assert re.findall(r'data-count="(\d+)"', page) == ["0", "0"]
    assert "Level 4: Light 4a1." in page


def test_with_equal_savings_the_end_says_why_light_lost(client):
    page = client.get(f"/r/{ApiRoom(client, rules='basic', moves=NOBODY_SAVES[:29]).id}").text
    assert "runs out first" not in page
    room = ApiRoom(client, rules="basic", moves=NOBODY_SAVES[:29])
    room.play_all("4a1")
    assert "With equal savings, Light runs out first." in client.get(f"/r/{room.id}").text


def test_the_coach_warns_until_it_is_turned_off(visit, server):
    page = visit(server.url)

    def against(level):
        form = {"moves": " ".join(BEFORE_A_SQUARE[:5]), "computer": "on", "level": level}
        page.goto(page.request.post(f"{server.url}/analysis/branch", form=form).url)
        expect_ply(page, 5)

    against(3)
    expect(page.locator(".threat")).to_be_hidden()
    against(2)
    expect(page.locator(".threat")).to_be_visible()
    expect_status(page, "Careful: Computer threatens the square in red.")
    page.uncheck("#coach")
    against(1)
    expect(page.locator(".threat")).to_be_hidden()


@pytest.mark.parametrize(("plies", "coach", "aided"), [(5, True, True), (5, False, False), (3, True, False)])
def test_a_warning_counts_as_help(own_server, connect, plies, coach, aided):
    client = connect(own_server)
    path = client.post("/rooms", data={"both": "on"}).headers["location"]
    for ply, tap in enumerate(BEFORE_A_SQUARE[: plies + 1]):
        client.post(f"{path}/move", data={"ply": ply, "undos": 0, "tap": tap, "coach": coach})
    with closing(sqlite3.connect(own_server.database)) as database:
        assert (
            json.loads(database.execute("SELECT details FROM rooms").fetchone()[0]).get("aided", False)
            == aided
        )


def test_no_page_between_two_people_holds_a_warning(client):
    ada, bob = ApiUser(client), ApiUser(client)
    room = ada.sits_with(bob, moves=BEFORE_A_SQUARE[:5])
    sign_in_with_cookie(client, bob)
    assert "threat" not in client.get(f"/r/{room.id}").text


def test_the_lesson_of_strat_o_sphere_can_be_done(client):
    for step, tap in enumerate(["1c4", "2a3", "fill", "tomb", "6a1"], 1):
        page = client.get("/learn", params={"game": "stratosphere", "step": step, "tap": tap}).text
        assert 'data-action="next"' in page
    assert "neither next to" in client.get("/learn?game=stratosphere&tap=1a1").text


def test_a_refused_tap_in_the_lesson_leaves_the_task_in_sight(client):
    page = client.get("/learn?step=3&tap=1b3").text
    assert ("The sphere on 1b3" in page, "Raise the ringed one." in page) == (True, True)
    after = History.of(STRATOSPHERE.game, [*STRATOSPHERE.tasks[3].opening.split(), "tomb"])
    assert STRATOSPHERE.game.legal_moves(after.position) == ["fill"]


def test_one_field_takes_every_kind_of_code(client):
    tournament, code = ApiTournament(client, 0), ApiUser(client).link()["code"]
    for typed, path in (
        (tournament.code.lower(), f"/t/{tournament.id}"),
        (code.replace("-", " "), f"/link/{code}"),
    ):
        assert client.post("/link", data={"code": typed}).headers["location"] == path
        assert client.get("/join", params={"code": typed}).headers["location"] == path
