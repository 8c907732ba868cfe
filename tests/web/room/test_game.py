import re

import pytest
from playwright.sync_api import expect

from tests.api import bearer
from tests.browser.actions import (
    BEFORE_A_RAISE,
    BEFORE_A_SQUARE,
    PHONE,
    click_move,
    expect_ply,
    expect_status,
    open_all_options,
    play_on_this_device,
    press,
    room_id,
    sit_down,
    spheres,
    target,
    targets,
)
from tests.rules.reference import GAMES
from tests.slow import slow

SMALL_GAME = "1c3 1b3 1c2 1a2 1b1 1a3 1b2 2b2 1c1x1b1 2a2 1a1 1b1 1a1-2b1 1a1 2a1"


@pytest.mark.journey
@pytest.mark.parametrize(
    ("size", "game", "pieces"),
    [pytest.param(3, SMALL_GAME, 14, id="3"), slow(4, GAMES[2]["moves"], 30, id="4")],
)
def test_a_whole_game_with_two_players_and_a_spectator(visit, server, client, size, game, pieces):
    light = visit(server.url)
    light.fill("[name=name]", "Ada")
    open_all_options(light)
    light.check("[name=side][value=light]")
    light.check(f"[name=size][value='{size}']")
    press(light, "create")
    expect_status(light, "Waiting for a friend")
    link = light.url
    dark = visit(link, **PHONE)
    press(dark, "sit")
    expect_status(light, "Your move")
    expect(light).to_have_title(re.compile("Your move"))
    expect(light.locator(".invitation")).to_be_hidden()
    expect_status(dark, "Ada is thinking")

    moves, spectator = game.split(), None
    for ply, move in enumerate(moves):
        if ply == 9:
            spectator = visit(link)
            expect_ply(spectator, 9)
            expect(light.locator("#watching")).to_have_text("1 watching")
            expect(spectator.locator(".presence.here")).to_have_count(2)
        if ply == 11:
            dark.reload()
        click_move((light, dark)[ply % 2], move, ply)
        if spectator:
            expect_ply(spectator, ply + 1)
            assert targets(spectator) == set()

    state = client.get(f"/api/rooms/{room_id(light)}").json()
    assert state["moves"] == moves
    expect_status(light, "You win")
    for page, loser in ((dark, "You"), (spectator, "Dark")):
        expect_status(page, "Ada wins")
        expect_status(page, f"{loser} ran out of spheres")
        assert spheres(page) == state["board"]
        expect(page.locator("#pieces [href^='#ball']")).to_have_count(pieces)
        expect(page.locator("#moves")).to_contain_text(moves[-1])
    spectator.close()
    expect(light.locator("#watching")).to_have_text("0 watching")


def test_a_half_made_turn_is_private_and_can_be_cancelled(visit, client):
    page, _ = sit_down(visit, client, moves=BEFORE_A_SQUARE)
    before = spheres(page)
    target(page, "1b2").click()
    expect_status(page, "A square! Pick two")
    assert targets(page) == {"1a1", "1a2", "1b1", "1b2"}
    spectator = visit(page.url)
    expect(page.locator("#watching")).to_have_text("1 watching")
    assert spheres(spectator) == before
    assert spheres(page) == before
    expect(page.locator("#on-1b2 .pending")).to_be_visible()
    press(page, "cancel")
    expect_status(page, "Your move")
    assert spheres(page) == before

    click_move(page, "1b2x1a1", 6)
    expect_ply(spectator, 7)
    expect(spectator.locator("#on-1b2 [data-mark=landed]")).to_be_attached()
    expect(spectator.locator("#on-1a1 [data-mark=taken]")).to_be_attached()


def test_a_lifted_sphere_shows_where_it_may_go(visit, client):
    page, _ = sit_down(visit, client, moves=BEFORE_A_RAISE)
    assert "1a1" not in targets(page)
    target(page, "1d4").click()
    expect_status(page, "Choose where it goes")
    assert targets(page) == {"1d4", "2a1"}
    target(page, "1d4").click()
    expect_status(page, "Your move")


def test_spheres_glide_unless_motion_is_reduced(visit, client):
    page, opponent = sit_down(visit, client, seat=1)
    still = visit(page.url, reduced_motion="reduce")
    count = "document.addEventListener('htmx:finally:swap', () => window.flown ||= flying.children.length)"
    for each in (page, still):
        each.evaluate(count)
    opponent("moves", move="1a1", ply=0)
    for each in (page, still):
        expect_ply(each, 1)
    assert (page.evaluate("flown"), still.evaluate("flown")) == (1, 0)
    expect(page.locator("#flying > *")).to_have_count(0)


def test_on_a_phone_every_target_is_big_and_takes_its_own_tap(visit, client):
    crowded = ["1a1", "1a2", "1b2", "1b1", "1c1", "1c2"]
    page, _ = sit_down(visit, client, device=PHONE, moves=crowded)
    assert page.evaluate("document.documentElement.scrollWidth") == 390
    assert {"1a1", "2a1", "2b1", "1c1"} <= targets(page)
    for button in page.locator("[data-target]").all():
        box = button.bounding_box()
        assert min(box["width"], box["height"]) >= 44
        button.tap(trial=True)


def test_a_game_without_javascript(visit, server):
    page = visit(server.url, java_script_enabled=False)
    play_on_this_device(page)
    for ply, move in enumerate([*BEFORE_A_SQUARE, "1b2", "1d2-2a1", "1a4", "1c4", "1b4"]):
        click_move(page, move, ply)
    click_move(page, "1c3x1c3x1d4", 11)
    page.reload()
    expect_ply(page, 12)
    assert (spheres(page)["2a1"], {"1c3", "1d4"} & spheres(page).keys()) == (1, set())


@pytest.mark.journey
def test_without_javascript_the_way_to_the_reply_is_in_view(visit, client):
    room = client.post("/api/rooms", json={"seat": 0}).json()
    page = visit(room["url"], java_script_enabled=False, viewport={"width": 375, "height": 553})
    press(page, "sit")
    expect(page.locator("[data-action=reload]")).to_be_in_viewport()
    client.post(
        f"/api/rooms/{room['id']}/moves", json={"move": "1a1", "ply": 0}, headers=bearer(room["token"])
    )
    press(page, "reload")
    click_move(page, "1b1", 1)


def test_the_link_is_copied_where_there_is_no_clipboard_api(visit, public_server):
    server = public_server
    page = visit(server.url, permissions=["clipboard-read"])
    page.dblclick("[data-action=create]")
    expect_status(page, "Waiting")
    expect(page.locator(".qr svg")).to_be_visible()
    page.evaluate("window.real = navigator.clipboard; delete Navigator.prototype.clipboard")
    page.click("[data-action=copy]")
    expect(page.locator("[data-action=copy]")).to_have_text("Copied")
    assert page.evaluate("real.readText()") == page.url.replace(server.url, "https://pylos.test")
    page.goto(server.url)
    expect(page.locator("section:has(h2:text('Your games')) .card")).to_have_count(1)


def test_the_end_of_the_game_leaves_nothing_of_a_half_made_turn(visit, client):
    page, opponent = sit_down(visit, client, moves=BEFORE_A_SQUARE)
    target(page, "1b2").click()
    expect(page.locator("#reserve-0")).to_contain_text("11")
    opponent("resign")
    expect_status(page, "You win")
    assert "1b2" not in spheres(page)
    expect(page.locator("#reserve-0")).to_contain_text("12")
    expect(page.get_by_role("img", name="Level 1: Light 1a1, 1a2, 1b1. Dark")).to_be_visible()
