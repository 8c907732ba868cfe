import pytest
from playwright.sync_api import expect

from tests.api import ApiRoom
from tests.browser.actions import (
    BEFORE_A_RAISE,
    PHONE,
    cell_position,
    centre_of,
    click_move,
    expect_ply,
    room_state,
    sit_down,
    target,
    touch,
    wait_for_socket,
)

PLACES = "() => [...pieces.children].map((each) => [each.id, each.getAttribute('transform')])"


def turned(page):
    return page.locator("#turned .side-face")


def drag(page, start, across, down=0):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(start[0] + across, start[1] + down, steps=5)


def swipe(page, start, across, down):
    session = page.context.new_cdp_session(page)
    for step in range(9):
        point = {"x": start[0] + across * step / 8, "y": start[1] + down * step / 8}
        session.send(
            "Input.dispatchTouchEvent",
            {"type": "touchMove" if step else "touchStart", "touchPoints": [point]},
        )
    return lambda: session.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})


@pytest.mark.journey
def test_a_drag_turns_the_board_asks_nothing_plays_nothing_and_springs_back(visit, client):
    page, _ = sit_down(visit, client, moves=BEFORE_A_RAISE)
    page.wait_for_load_state("networkidle")
    before, requests = page.evaluate(PLACES), []
    page.on("request", lambda request: request.resource_type != "image" and requests.append(request.url))
    start = centre_of(target(page, "1c1"))
    drag(page, start, 120, -30)
    expect(turned(page)).to_be_visible()
    page.mouse.move(*start)
    page.mouse.up()
    expect(turned(page)).to_have_count(0)
    assert page.evaluate(PLACES) == before
    assert requests == []
    click_move(page, "1d4-2a1", 6)


def test_a_move_that_arrives_during_a_drag_can_be_answered(visit, client):
    page, opponent = sit_down(visit, client, seat=1, moves=BEFORE_A_RAISE)
    at_rest = cell_position(page, "1c3")
    drag(page, at_rest, 150)
    opponent("moves", move="2a1", ply=6)
    expect_ply(page, 7)
    page.mouse.up()
    expect(turned(page)).to_have_count(0)
    expect(target(page, "1c3")).to_be_enabled()
    page.mouse.click(*at_rest)
    expect_ply(page, 8)
    assert room_state(client, page)["moves"][-1] == "1c3"


@pytest.mark.parametrize("size", [4, 8])
def test_a_spectators_view_stays_through_moves_and_steps(visit, client, size):
    room = ApiRoom(client, size=size, moves=BEFORE_A_RAISE)
    page = visit(f"{client.base_url}/r/{room.id}")
    wait_for_socket(page)
    at_rest = cell_position(page, "1a1")
    drag(page, at_rest, 200)
    page.mouse.up()
    expect(page.locator("#turn-back")).to_be_visible()
    left_at = cell_position(page, "1a1")
    assert left_at != at_rest
    room.play_all("2a1")
    expect_ply(page, 7)
    page.keyboard.press("ArrowLeft")
    expect_ply(page, 6)
    assert cell_position(page, "1a1") == left_at
    page.click("#turn-back")
    expect(turned(page)).to_have_count(0)
    page.keyboard.press("End")
    expect_ply(page, 7)
    assert cell_position(page, "1a1") == at_rest


def test_a_finger_turns_sideways_scrolls_upward_and_taps_as_before(visit, client):
    page, _ = sit_down(visit, client, device=PHONE)
    lift = swipe(page, cell_position(page, "1b2"), 100, 0)
    expect(turned(page)).to_be_visible()
    lift()
    expect(turned(page)).to_have_count(0)
    assert room_state(client, page)["ply"] == 0
    touch(page, "1b2")
    expect_ply(page, 1)
    swipe(page, cell_position(page, "1c1"), 0, -150)()
    page.wait_for_function("scrollY > 50")
    expect(turned(page)).to_have_count(0)


@pytest.mark.parametrize("path", ["/analysis?moves=1a1+1b1", "/learn?step=2", "/puzzles"])
def test_shift_and_the_arrows_turn_it_while_shift_is_held(visit, server, path):
    page = visit(server.url + path, reduced_motion="reduce")
    ply = page.get_attribute("#board", "data-ply")
    page.keyboard.down("Shift")
    page.keyboard.press("ArrowLeft")
    expect(turned(page)).to_be_visible()
    page.keyboard.up("Shift")
    expect(turned(page)).to_have_count(0)
    expect_ply(page, ply)


def test_the_hint_shows_once_and_numerals_are_an_option(visit, client):
    room = ApiRoom(client, moves=[*BEFORE_A_RAISE, "2a1"])
    page = visit(f"{client.base_url}/r/{room.id}")
    numeral = page.locator("#lit-2 text")
    expect(page.locator("#turn-hint")).to_be_visible()
    expect(numeral).to_have_css("display", "none")
    page.click("#view summary")
    page.check("#numerals")
    page.reload()
    expect(numeral).to_have_css("display", "block")
    expect(page.locator("#turn-hint")).to_be_hidden()
