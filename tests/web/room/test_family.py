from playwright.sync_api import expect

from tests.browser.actions import (
    click_move,
    expect_ply,
    expect_status,
    open_all_options,
    play_on_this_device,
    press,
    sit_down,
    spheres,
    target,
    targets,
)
from tests.rules.reference import GAMES


def make_room(visit, server, *options):
    page = visit(server.url)
    open_all_options(page)
    for option in options:
        page.check(option)
    return page


def test_strat_o_sphere_in_four_browsers(visit, server):
    row = next(row for row in GAMES if row["game"] == "stratosphere")
    first = make_room(visit, server, "[value=stratosphere]")
    press(first, "create")
    expect_status(first, "Waiting for 3 more players")
    pages = [first]
    for left in (3, 2, 1):
        expect(first.locator("[data-action=sit]")).to_have_count(left)
        pages.append(visit(first.url, reduced_motion="reduce"))
        press(pages[-1], "sit")
    expect(pages[1].locator("#discard")).to_contain_text("skips a turn")

    for ply, move in enumerate(row["moves"].split()):
        for page in pages:
            expect_ply(page, ply)
        (page,) = [page for page in pages if "Your move" in page.text_content("#status")]
        if move == "tomb":
            page.click("#discard summary")
            press(page, "tomb")
            expect(page.locator("#discard")).to_contain_text("has been used")
        elif move == "fill":
            expect_status(page, "this level must be filled")
            assert targets(page) == set()
            assert page.locator(".ghost").count() > 0
            press(page, "fill")
        else:
            assert page.locator("[data-target]").count() == row["legal_counts"][ply] - (ply <= 5)
            target(page, move).click()
    for page in pages:
        is_blue = "you" in page.inner_text(f"#player-{row['winner']}")
        expect_status(page, "You win as Blue" if is_blue else "You lose. Blue wins")


def test_two_people_can_play_two_colours_each(visit, client):
    one = visit(client.post("/api/rooms", json={"game": "stratosphere", "seat": 3}).json()["url"])
    for seat in (0, 2):
        one.click(f"#sit-{seat}")
        expect(one.locator(f"#player-{seat}")).to_contain_text("you")
    press(visit(one.url), "sit")
    expect_status(one, "Your move, White")


def test_a_line_earns_a_take_back_under_expert(visit, server):
    page = make_room(visit, server, "[value=expert]")
    play_on_this_device(page)
    expect(page.locator(".about")).to_contain_text("a full line")
    for ply, move in enumerate(["1a1", "1a4", "1b1", "1b4", "1c1", "1c3"]):
        click_move(page, move, ply)
    target(page, "1d1").click()
    expect(page.locator("[data-action=done]")).to_be_disabled()
    press(page, "cancel")
    expect_status(page, "Light to play")
    click_move(page, "1d1x1b1", 6)
    assert {cell for cell, seat in spheres(page).items() if seat == 0} == {"1a1", "1c1", "1d1"}


def test_a_sideways_move(visit, client):
    opening = ["1a2", "1b2", "1b3", "1a3", "1c2", "1c3", "2a2", "1d1"]
    page, _ = sit_down(visit, client, sideways=True, moves=opening)
    click_move(page, "2a2-2b2", 8)
    assert {"2a2", "2b2"} & spheres(page).keys() == {"2b2"}
