"""A swipe never plays, a tap goes to the nearest target, and none is dropped without a sign."""

import math
import random

import pytest
from playwright.sync_api import expect

from tests.browser.actions import (
    BEFORE_A_SQUARE,
    cell_position,
    centre_of,
    click_move,
    expect_ply,
    phone,
    play_on_this_device,
    press,
    room_state,
    sit_down,
    target,
    targets,
    touch,
)
from tests.web.board.test_turning import swipe, turned

OPENING = "1a1 1d4 1b1 1d3 1a2 1c4 1b2x1a1x1b1 1c2 1c3 1d1 1a2-2c3 1a1 1a2 1a3 1a4 1b1 1b3".split()


def as_dark(visit, client, query=""):
    page, opponent = sit_down(visit, client, seat=1, device=phone(390, 720), query=query)
    for ply, move in enumerate(OPENING):
        if ply % 2:
            page.request.post(
                f"{page.url.partition('?')[0]}/move", form={"ply": ply, "undos": 0, "typed": move}
            )
        else:
            opponent("moves", move=move, ply=ply)
    expect_ply(page, len(OPENING))
    expect(target(page, "1a3")).to_be_enabled()
    return page


def test_a_swipe_from_any_target_turns_or_scrolls(visit, client):
    page, rng = as_dark(visit, client), random.Random(1)
    for cell in sorted(targets(page)):
        for is_level in (True, False):
            page.evaluate("scrollTo(0, 0)")
            way, aside = rng.choice([-1, 1]) * rng.randint(50, 120), rng.randint(-15, 15)
            let_go = swipe(
                page, centre_of(target(page, cell)), *((way, aside) if is_level else (aside, -abs(way)))
            )
            if is_level:
                expect(turned(page)).to_have_count(1)
            else:
                page.wait_for_function("() => scrollY > 0")
                page.wait_for_timeout(120)  # A finger that rests starts no fling.
            let_go()
            expect(turned(page)).to_have_count(0)
            expect(page.locator(".lifted, .pending")).to_have_count(0)
    assert room_state(client, page)["moves"] == OPENING


@pytest.mark.parametrize("query", ["", "?view=angled"])
def test_a_tap_near_a_ringed_spheres_middle_lifts_it(visit, client, query):
    page = as_dark(visit, client, query)
    assert (page.get_attribute("#board", "data-view") == "above") == (not query)
    middles = {cell: centre_of(target(page, cell)) for cell in targets(page)}
    for angle in range(0, 360, 90):
        for cell in ("1a3", "1b1"):
            point = (
                middles[cell][0] + 6 * math.cos(math.radians(angle)),
                middles[cell][1] + 6 * math.sin(math.radians(angle)),
            )
            touch(page, point)
            expect(page.locator(f"#on-{cell}.lifted")).to_have_count(1)
            page.keyboard.press("Escape")
            expect(page.locator(".lifted")).to_have_count(0)
            page.dispatch_event("body", "input")  # The next tap is then no second half of this one.
            expect(target(page, cell)).to_be_enabled()


def test_a_tap_on_a_board_that_is_springing_back_is_played_or_asks_to_be_confirmed(visit, client):
    page, _ = sit_down(visit, client, device=phone(390, 720))
    expect(target(page, "1b2")).to_be_enabled()
    point = cell_position(page, "1b2")
    swipe(page, cell_position(page, "1a1"), 150, 0)()
    touch(page, point)
    expect(page.locator("#to-1b2.aimed, [data-cell='1b2']")).to_have_count(1)


def test_on_one_device_a_slow_double_tap_on_the_last_take_back_plays_no_move(visit, server, client):
    page = visit(server.url, **phone(390, 720))
    play_on_this_device(page)
    for ply, move in enumerate(BEFORE_A_SQUARE):
        click_move(page, move, ply)
    for cell in ("1b2", "1a1"):
        target(page, cell).click()
    touch(page, "1b1", "1b1", pace=700)
    expect_ply(page, 7)
    page.click("#resigning summary")
    press(page, "resign")
    expect(page.locator("#status")).to_contain_text("Dark wins")
    assert room_state(client, page)["moves"][6:] == ["1b2x1a1x1b1"]
